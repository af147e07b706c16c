//! Scenarios and gauntlets that have been read and checked.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use hexfray::{Blueprint, Faults, Files, SideId, study};
use pyo3::prelude::*;

use crate::convert::{exception, value_error};

#[pyclass(frozen, module = "hexfray._native")]
pub struct Scenario {
    pub blueprint: Blueprint,
    pub built: hexfray::Scenario,
}

impl Scenario {
    fn checked(
        py: Python<'_>,
        read: impl FnOnce() -> Result<Blueprint, Faults> + Send,
        settings: &[String],
    ) -> PyResult<Self> {
        let build = || -> Result<Self, Faults> {
            let mut blueprint = read()?;
            settings.iter().try_for_each(|setting| blueprint.set(setting).map(drop))?;
            Ok(Self { built: blueprint.build()?, blueprint })
        };
        py.detach(build).map_err(exception)
    }

    pub fn side(&self, name: &str) -> PyResult<SideId> {
        self.built.side(name).ok_or_else(|| {
            let sides = self.built.sides().collect::<Vec<_>>().join(", ");
            value_error(format!("there is no side called `{name}`; the sides are {sides}"))
        })
    }
}

#[pymethods]
impl Scenario {
    /// `source` is a path, or else the scenario's text. With `files`, the disk is not read.
    #[new]
    fn new(
        py: Python<'_>,
        source: Source,
        settings: Vec<String>,
        files: Option<BTreeMap<PathBuf, Vec<u8>>>,
    ) -> PyResult<Self> {
        let files = files.map(|contents| {
            let mut files = Files::new();
            contents.into_iter().for_each(|(path, bytes)| _ = files.insert(path, bytes));
            files
        });
        let read = || match (source, files) {
            (Source::Text(text), None) => Blueprint::parse(&text),
            (Source::Text(text), Some(files)) => Blueprint::parse_from(&files, &text),
            (Source::Path(path), None) => hexfray::cli::load_blueprint(&path, &[]),
            (Source::Path(path), Some(files)) => Blueprint::load_from(&files, path),
        };
        Self::checked(py, read, &settings)
    }

    fn set(&self, py: Python<'_>, settings: Vec<String>) -> PyResult<Self> {
        Self::checked(py, || Ok(self.blueprint.clone()), &settings)
    }

    fn name(&self) -> &str {
        self.built.name()
    }

    fn sides(&self) -> Vec<&str> {
        self.built.sides().collect()
    }

    fn setups(&self) -> Vec<&str> {
        self.built.setups().collect()
    }

    fn skipped(&self) -> Vec<String> {
        self.blueprint.skipped()
    }

    fn files(&self) -> BTreeMap<PathBuf, Cow<'static, [u8]>> {
        self.blueprint.files_read().iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec().into())).collect()
    }

    fn to_ron(&self, index: u64) -> String {
        self.built.to_ron(index)
    }
}

#[derive(FromPyObject)]
enum Source {
    Text(String),
    Path(PathBuf),
}

#[pyclass(frozen, module = "hexfray._native")]
pub struct Gauntlet(pub study::Gauntlet);

#[pymethods]
impl Gauntlet {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, settings: Vec<String>) -> PyResult<Self> {
        let settings: Vec<_> = settings.iter().map(String::as_str).collect();
        py.detach(|| study::Gauntlet::load_with(path, &settings)).map(Self).map_err(exception)
    }

    fn set(&self, py: Python<'_>, settings: Vec<String>) -> PyResult<Self> {
        py.detach(|| self.0.with(&settings)).map(Self).map_err(exception)
    }

    fn skipped(&self) -> Vec<String> {
        self.0.skipped()
    }
}
