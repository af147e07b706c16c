//! The workbench of `hexfray open`: one page on which a scenario is seen, changed, studied, watched and saved.
//!
//! The page sends commands to a [`Session`], which holds the saved files and the changes to them. Whatever there is to
//! show goes on a bulletin, which the page polls. `web/` has the page, and `web/types.js` the JSON that it is sent.

mod ask;
mod assets;
mod bulletin;
mod change;
mod command;
mod command_line;
mod draft;
mod guard;
mod http;
mod measure;
mod range;
mod refusal;
mod save;
mod saved;
mod session;
mod tables;
mod view;
mod watch;

pub(crate) use guard::Address;
pub(crate) use http::serve;
pub(crate) use session::Session;
