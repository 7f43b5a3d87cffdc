reported <- reported[!is.na(reported)]
unchecked <- setdiff(names(reported), names(found))
reported <- reported[!names(reported) %in% unchecked]
found <- unname(found[names(reported)])
agrees <- !is.na(found) & abs(found - reported) <= 1e-5 * pmax(abs(reported), 1)
cat("These are point estimates before any correction for optimism (the report's \"apparent\" values).",
    "Corrected values and intervals come from resampling, which this script does not repeat.\n", sep = "\n")
print(data.frame(Restrata = reported, R = found, agrees), digits = 6)
if (length(unchecked) > 0) message("Not recomputed from these rows: ", toString(unchecked))
if (!all(agrees) && imputed && anyNA(rows)) {
  message("The report averages over imputed sets, and these risks are the first set's: expect small differences.")
} else if (!all(agrees)) {
  stop("Some estimates differ. Are these the rows of this report?")
}
