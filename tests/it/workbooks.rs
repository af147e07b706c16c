//! Species and weapons in workbooks.
