//! Editing a CBOR value by path.
//!
//! A path is field names and list indices, joined by dots: `machine.hardware.mfp.timers.0`.

use ciborium::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The file is not what its version says.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is missing or of the wrong type")]
pub(super) struct Malformed(String);

/// The contents of a snapshot.
pub(super) struct Tree<'a>(pub(super) &'a mut Value);

impl Tree<'_> {
    /// The value at `path`. `T` should be a plain type, not one of the machine's, which will change.
    pub(super) fn get<T: DeserializeOwned>(&mut self, path: &str) -> Result<T, Malformed> {
        self.node(path)?.deserialized().map_err(|_| Malformed(path.into()))
    }

    /// Adds or replaces a field, and adds the structs that lead to it.
    pub(super) fn set(&mut self, path: &str, value: impl Serialize) -> Result<(), Malformed> {
        self.insert(path, Value::serialized(&value).map_err(|_| Malformed(path.into()))?)
    }

    /// Takes a field out of its struct.
    pub(super) fn remove(&mut self, path: &str) -> Result<Value, Malformed> {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        let removed = self
            .node(parent)?
            .as_map_mut()
            .and_then(|fields| position(fields, name).map(|index| fields.remove(index).1));
        removed.ok_or_else(|| Malformed(path.into()))
    }

    /// Moves a field anywhere, even into a new struct of its old name.
    pub(super) fn rename(&mut self, from: &str, to: &str) -> Result<(), Malformed> {
        let value = self.remove(from)?;
        self.insert(to, value)
    }

    /// Overwrites part of a memory.
    pub(super) fn patch(&mut self, path: &str, at: usize, bytes: &[u8]) -> Result<(), Malformed> {
        let memory = self.node(path)?.as_bytes_mut();
        let part = memory.and_then(|memory| memory.get_mut(at..at + bytes.len()));
        part.map(|part| part.copy_from_slice(bytes)).ok_or_else(|| Malformed(path.into()))
    }

    /// The value at `path`, for any other change.
    pub(super) fn node(&mut self, path: &str) -> Result<&mut Value, Malformed> {
        let node = path.split_terminator('.').try_fold(&mut *self.0, child);
        node.ok_or_else(|| Malformed(path.into()))
    }

    fn insert(&mut self, path: &str, value: Value) -> Result<(), Malformed> {
        let node = path.split('.').try_fold(&mut *self.0, |parent, name| {
            if let Value::Map(fields) = parent
                && position(fields, name).is_none()
            {
                fields.push((name.into(), Value::Map(Vec::new())));
            }
            child(parent, name)
        });
        *node.ok_or_else(|| Malformed(path.into()))? = value;
        Ok(())
    }
}

fn position(fields: &[(Value, Value)], name: &str) -> Option<usize> {
    fields.iter().position(|(key, _)| key.as_text() == Some(name))
}

fn child<'a>(parent: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    match parent {
        Value::Map(fields) => position(fields, name).map(|index| &mut fields[index].1),
        Value::Array(items) => items.get_mut(name.parse::<usize>().ok()?),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use ciborium::cbor;

    use super::*;

    #[test]
    fn fields_are_read_moved_and_added() {
        let mut value = cbor!({"a" => [{"b" => 1}], "c" => 2}).unwrap();
        let mut tree = Tree(&mut value);
        assert_eq!(tree.get("a.0.b"), Ok(1));
        tree.rename("c", "c.inner").unwrap();
        tree.set("a.0.b", true).unwrap();
        assert_eq!(value, cbor!({"a" => [{"b" => true}], "c" => {"inner" => 2}}).unwrap());
    }

    #[test]
    fn what_is_missing_is_named() {
        let mut value = cbor!({"a" => [1]}).unwrap();
        let mut tree = Tree(&mut value);
        assert_eq!(tree.get::<u8>("a.1"), Err(Malformed("a.1".into())));
        assert_eq!(tree.get::<bool>("a.0"), Err(Malformed("a.0".into())));
        assert_eq!(tree.rename("b", "c"), Err(Malformed("b".into())));
        assert_eq!(tree.set("a.0.b", 1), Err(Malformed("a.0.b".into())));
    }
}
