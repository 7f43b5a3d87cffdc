#!/usr/bin/env Rscript
# Writes myeloma_simulated.csv: a SIMULATED registry of relapsed myeloma. None of its patients exist.
# It has the size and the kinds of predictors of Bouwmeester et al. (2019). Every effect below is made up:
# they are not the paper's coefficients, and say nothing about real patients.
# Usage: Rscript myeloma_simulated.R
set.seed(2019)
n <- 1418
yes <- function(log_odds) rbinom(n, 1, plogis(log_odds))

# Tumour burden, kidney damage and frailty tie the measurements together.
burden <- rnorm(n)
kidney <- 0.3 * burden + rnorm(n, 0, 0.95)
frailty <- rnorm(n)
at_diagnosis <- 0.45 * burden + rnorm(n, 0, 0.9)

age <- round(pmin(pmax(67 + 3 * frailty + rnorm(n, 0, 9), 32), 92))
ecog <- findInterval(0.6 * frailty + 0.3 * burden + rnorm(n, 0, 0.75), c(-0.9, 0.6, 1.4))
b2m <- round(exp(1.35 + 0.3 * burden + 0.3 * kidney + rnorm(n, 0, 0.35)), 1)
b2m_diagnosis <- round(exp(1.45 + 0.55 * at_diagnosis + rnorm(n, 0, 0.3)), 1)
albumin <- round(3.9 - 0.15 * burden - 0.1 * frailty + rnorm(n, 0, 0.45), 1)
albumin_diagnosis <- 3.8 - 0.2 * at_diagnosis + rnorm(n, 0, 0.55)
platelets <- round(pmax(190 - 22 * burden + rnorm(n, 0, 70), runif(n, 10, 50)))
plasma_cells <- round(100 * plogis(-1.3 + 0.5 * burden + rnorm(n, 0, 1)))
calcium <- round(2.3 + 0.03 * burden + rnorm(n, 0, 0.11) + yes(-2.6 + 0.6 * burden) * runif(n, 0.2, 0.9), 2)
ldh_high <- yes(-1.5 + 0.5 * burden)
ldh_high_diagnosis <- yes(-1.9 + 0.4 * at_diagnosis + ldh_high)
extramedullary <- yes(-2.2 + 0.3 * burden)
high_risk <- yes(-1 + 0.3 * burden)
months_to_relapse <- round(exp(2.9 - 0.15 * burden - 0.3 * high_risk + rnorm(n, 0, 0.7)), 1)
refractory <- yes(0.6 - 0.7 * log(months_to_relapse))
new_lesions <- yes(-0.4 + 0.3 * burden)

log_hazard <- 0.022 * age + c(0, 0.25, 0.55, 0.95)[ecog + 1] + 0.17 * pmin(b2m, 5.5) +
  0.07 * pmin(b2m_diagnosis, 5.5) - 0.2 * albumin - 0.006 * pmin(platelets, 150) + 0.008 * plasma_cells +
  0.35 * (calcium > 2.75) + 0.45 * ldh_high + 0.5 * extramedullary + 0.7 * high_risk +
  0.15 * (months_to_relapse <= 24) + 0.3 * refractory + 0.15 * new_lesions
death <- 38 * (rexp(n) / exp(log_hazard - mean(log_hazard)))^(1 / 1.05)
exit <- pmin(1 + rexp(n, 1 / 42), runif(n, 60, 103))

# Gaps are more common in the old, and cytogenetics were done in only about a fifth.
with_gaps <- function(x, share) ifelse(yes(qlogis(share) + 0.03 * (age - 67)) == 1, NA, x)
tested <- yes(-1.33 - 0.03 * (age - 67)) == 1
iss <- ifelse(b2m_diagnosis >= 5.5, 3, ifelse(b2m_diagnosis < 3.5 & albumin_diagnosis >= 3.5, 1, 2))
adverse <- high_risk == 1 | ldh_high_diagnosis == 1
r_iss <- ifelse(iss == 3 & adverse, 3, ifelse(iss == 1 & !adverse, 1, 2))
b2m_diagnosis <- with_gaps(b2m_diagnosis, 0.06)
stage <- function(number, known) ifelse(known & !is.na(b2m_diagnosis), c("I", "II", "III")[number], NA)
word <- function(x) c("no", "yes")[x + 1]

write.csv(
  data.frame(
    months = ceiling(10 * pmin(death, exit)) / 10, died = as.integer(death <= exit),
    age, sex = c("F", "M")[yes(0.1) + 1], ecog = with_gaps(ecog, 0.04),
    b2m = with_gaps(b2m, 0.2), b2m_diagnosis, albumin = with_gaps(albumin, 0.08),
    platelets = with_gaps(platelets, 0.05),
    haemoglobin = with_gaps(round(113 - 8 * burden - 3 * kidney + rnorm(n, 0, 14)), 0.05),
    creatinine = with_gaps(round(exp(4.5 + 0.35 * kidney + rnorm(n, 0, 0.2))), 0.06),
    calcium = with_gaps(calcium, 0.07), plasma_cells = with_gaps(plasma_cells, 0.3),
    ldh_high = with_gaps(word(ldh_high), 0.15), extramedullary = word(extramedullary),
    new_lesions = word(new_lesions), months_to_relapse, refractory = word(refractory),
    transplant = word(yes(-0.8 - 0.15 * (age - 65))), neuropathy = word(yes(-1)),
    cytogenetics = ifelse(tested, c("standard risk", "high risk")[high_risk + 1], NA),
    iss = stage(iss, TRUE), r_iss = stage(r_iss, tested)
  ),
  "myeloma_simulated.csv", row.names = FALSE, quote = FALSE, na = ""
)
