//! Writing a result never loses what a user had.
