//! The result of any study, in whichever form is asked for.

use pyo3::prelude::*;
use serde::Deserialize;

use crate::convert::{from_json, value_error};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Json,
    Text,
    Csv,
    /// The cells of the CSV, as JSON.
    Rows,
    Html,
    HtmlWithBattles,
    /// The file of `--out`, which includes the scenario by this path if it includes it at all.
    Ron(String),
}

type Render = dyn Fn(Form) -> Option<String> + Send + Sync;

#[pyclass(frozen, module = "hexfray._native")]
pub struct Finding(pub Box<Render>);

#[pymethods]
impl Finding {
    fn render(&self, py: Python<'_>, form: &str) -> PyResult<String> {
        let form = from_json(form)?;
        py.detach(|| self.0(form)).ok_or_else(|| value_error("this study has no file to write"))
    }
}

/// Makes a [`Finding`] of a result. The library's results share these methods by name, and not by a public trait.
macro_rules! finding {
    ($result:expr, $page:ident $(, $ron:expr)?) => {{
        use $crate::finding::{Finding, Form};
        let result = $result;
        Finding(Box::new(move |form| match form {
            Form::Json => serde_json::to_string_pretty(&result).ok().map(|json| json + "\n"),
            Form::Text => Some(result.to_text()),
            Form::Csv => Some(result.to_csv()),
            Form::Rows => serde_json::to_string(&result.to_rows()).ok(),
            Form::Html => Some(result.to_html()),
            Form::HtmlWithBattles => Some(result.$page()),
            Form::Ron(_include) => None $(.or_else(|| $crate::finding::written(&result, &_include, $ron)))?,
        }))
    }};
}
pub(crate) use finding;

/// Tells a closure in [`finding`] its types.
pub fn written<T>(result: &T, include: &str, write: fn(&T, &str) -> String) -> Option<String> {
    Some(write(result, include))
}
