//! The page's files, which are built in.

use crate::render::html;

macro_rules! web {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("web/", $name)))),+] };
}

const OWN: &[(&str, &str)] = &web!(
    "index.html",
    "workbench.css",
    "main.js",
    "ask.js",
    "changes.js",
    "dom.js",
    "fields.js",
    "hexes.js",
    "keep.js",
    "map.js",
    "odds.js",
    "server.js",
    "tables.js",
    "views.js",
    "watch.js",
    "widgets.js"
);
const OF_THE_REPORT: &[(&str, &str)] = &[("parts.css", html::STYLE), ("parts.js", html::SCRIPT)];

/// The media type and the text of the file with this name.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let (name, text) = OWN.iter().chain(OF_THE_REPORT).find(|(own, _)| *own == name)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
