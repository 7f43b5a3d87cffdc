# The log-rank statistic of each group against the next. Competing events count as censored.
pairs <- sapply(seq_len(max(rows$group) - 1), function(lower) {
  survdiff(Surv(time, status == 1) ~ rows$group, subset = rows$group %in% (lower + 0:1))$chisq
})
found <- c(worst_chisq = min(pairs))
