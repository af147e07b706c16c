//! JSON in and out, and the library's errors as exceptions.

use std::fmt::Display;

use hexfray::study::Error;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

pyo3::import_exception!(hexfray.errors, ScenarioError);
pyo3::import_exception!(hexfray.errors, ExecutorError);
pyo3::import_exception!(hexfray.errors, IllegalCommandError);

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(value_error)
}

/// An error names the parameter that is wrong.
pub fn from_json<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    // By way of a value, so that an error cites no place in a text that the caller never saw.
    let value: serde_json::Value = serde_json::from_str(json).map_err(value_error)?;
    serde_path_to_error::deserialize(value).map_err(value_error)
}

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn exception(error: impl Into<Error>) -> PyErr {
    match error.into() {
        error @ (Error::Executor(_) | Error::OtherVersion(_)) => ExecutorError::new_err(error.to_string()),
        error => ScenarioError::new_err(error.to_string()),
    }
}

/// Calls a builder's setter with each value of an option or a list.
pub trait Fold: Sized {
    fn given<T>(self, values: impl IntoIterator<Item = T>, setter: impl FnMut(Self, T) -> Self) -> Self {
        values.into_iter().fold(self, setter)
    }
}

impl<B> Fold for B {}
