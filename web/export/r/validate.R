found <- performance(rows$risk)
