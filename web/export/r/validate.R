# A model without risks is judged by its score, which is the last column.
if (is.null(rows[["risk"]])) {
  if (!is.numeric(rows[[ncol(rows)]])) stop("This model gives only groups, which this script does not check.")
  found <- performance(1 + rank(rows[[ncol(rows)]]))[c("auc", "c")]
} else {
  found <- performance(rows$risk)
}
