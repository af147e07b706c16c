//! The tree as RON text, which parses back to the same tree.

use std::fmt::{self, Display, Formatter, Write};

use super::{Node, Value};

/// On one line; `{:#}` breaks what is too long for one.
impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, f.alternate().then_some(0))
    }
}

impl Node {
    const LINE: usize = 100;

    fn write(&self, f: &mut Formatter<'_>, depth: Option<usize>) -> fmt::Result {
        let (tag, brackets, parts): (_, _, Vec<(String, &Self)>) = match &self.value {
            Value::None => return f.write_str("none"),
            Value::Bool(flag) => return write!(f, "{flag}"),
            Value::Number(number) => return write!(f, "{number}"),
            Value::Text(text) => return f.write_str(&quoted(text)?),
            Value::Word(word) => return f.write_str(word),
            Value::List(items) => (&None, ['[', ']'], items.iter().map(|item| (String::new(), item)).collect()),
            Value::Tuple(tag, items) => (tag, ['(', ')'], items.iter().map(|item| (String::new(), item)).collect()),
            Value::Table(table) => {
                let braces = table.named || !table.entries.iter().all(|entry| is_identifier(&entry.key));
                let label = |key: &str| Ok(format!("{}: ", if braces { quoted(key)? } else { key.to_owned() }));
                let parts = table.entries.iter().map(|entry| Ok((label(&entry.key)?, &entry.node)));
                (&table.tag, if braces { ['{', '}'] } else { ['(', ')'] }, parts.collect::<Result<_, fmt::Error>>()?)
            }
        };
        let depth = depth.filter(|depth| self.to_string().len() + 4 * depth > Self::LINE);
        write!(f, "{}{}", tag.as_deref().unwrap_or_default(), brackets[0])?;
        for (index, (label, node)) in parts.iter().enumerate() {
            match depth {
                Some(depth) => write!(f, "\n{}{label}", "    ".repeat(depth + 1))?,
                None => write!(f, "{}{label}", if index > 0 { ", " } else { "" })?,
            }
            node.write(f, depth.map(|depth| depth + 1))?;
            if depth.is_some() {
                f.write_char(',')?;
            }
        }
        if let Some(depth) = depth {
            write!(f, "\n{}", "    ".repeat(depth))?;
        }
        f.write_char(brackets[1])
    }
}

fn quoted(text: &str) -> Result<String, fmt::Error> {
    ron::to_string(text).map_err(|_| fmt::Error)
}

fn is_identifier(key: &str) -> bool {
    key.starts_with(|first: char| first.is_ascii_alphabetic())
        && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
