found <- c()
