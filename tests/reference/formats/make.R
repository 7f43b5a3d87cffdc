# Writes the SPSS and Stata files in this folder from ../pitfalls/clean.csv, whose data are invented.
# Run it here, with haven 2.5.
library(haven)
d <- read.csv("../pitfalls/clean.csv")
d$event <- labelled(d$event, c("No relapse" = 0, "Relapse" = 1), label = "Relapse at last contact")
d$sex <- labelled(d$sex, c("Female" = 0, "Male" = 1), label = "Sex")
attr(d$age, "label") <- "Age at entry (years)"
d$entry <- as.Date("2010-01-01") + 13 * d$id
d$site <- rep(c("Leeds", "Utrecht", ""), 20)

for (version in c(8, 10, 12, 13, 14, 15)) {
  write_dta(d, sprintf("stata_%d.dta", version), version = version)
}
write_sav(d, "plain.sav", compress = "none")
write_sav(d, "bytecode.sav", compress = "byte")
write_sav(d, "zlib.zsav", compress = "zsav")

long <- c(strrep("abcdefghij", 300), "Zürich", "")
write_dta(data.frame(note = long, after = 1:3), "long_text_13.dta", version = 13)
write_dta(data.frame(note = long, after = 1:3), "long_text_14.dta", version = 14)
write_dta(data.frame(note = long, after = 1:3), "long_text_15.dta", version = 15)
write_sav(tibble::tibble(
  note = long,
  ward = labelled_spss(c("intensive_care", "not_recorded", "day_unit"), c("ICU" = "intensive_care")),
  code = labelled_spss(c("a", "?", "b"), na_values = "?"),
  after = 1:3
), "long_text.sav")
write_sav(tibble::tibble(
  age = labelled(c(41:48, 999), c("Unknown" = 999)),
  nodes = labelled(0:8, c("None" = 0)),
  grade = labelled(rep(1:3, 3), c("Low" = 1, "Low" = 2, "High" = 3, "Unused" = 4))
), "some_labels.sav")
