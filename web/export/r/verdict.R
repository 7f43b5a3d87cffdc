reported <- reported[!is.na(reported)]
found <- unname(found[names(reported)])
agrees <- !is.na(found) & abs(found - reported) <= 1e-5 * pmax(abs(reported), 1)
print(data.frame(Restrata = reported, R = found, agrees), digits = 6)
if (!all(agrees)) stop("Some estimates differ. Are these the rows of this report?")
