//! A node of debugging metadata, such as `!DILocalVariable(name: "x", scope: !7, type: !9)`.

use super::{Metadata, unescape};

#[derive(Clone, Copy)]
pub(crate) struct Node<'m> {
    pub(crate) id: u32,
    /// Such as `DISubprogram`, or empty for a list.
    pub(crate) kind: &'m str,
    body: &'m str,
    metadata: &'m Metadata<'m>,
}

impl<'m> Node<'m> {
    pub(super) fn new(metadata: &'m Metadata<'m>, id: u32, text: &'m str) -> Option<Self> {
        let text = text.trim_start_matches("distinct ").strip_prefix('!')?;
        let (kind, body) = text.split_once(['(', '{'])?;
        Some(Self { id, kind, body: body.trim_end().strip_suffix([')', '}'])?, metadata })
    }

    /// What stands between the commas that are outside strings and parentheses.
    fn items(self) -> impl Iterator<Item = &'m str> {
        let (mut is_quoted, mut depth) = (false, 0);
        let separates = move |character| {
            is_quoted ^= character == '"';
            depth +=
                i32::from(!is_quoted) * (i32::from(character == '(') - i32::from(character == ')'));
            character == ',' && !is_quoted && depth == 0
        };
        self.body.split(separates).map(str::trim)
    }

    pub(crate) fn field(self, key: &str) -> Option<&'m str> {
        self.items().find_map(|item| item.strip_prefix(key)?.strip_prefix(": "))
    }

    pub(crate) fn text(self, key: &str) -> Option<String> {
        let bytes = unescape(self.field(key)?.trim_matches('"')).ok()?;
        Some(String::from_utf8_lossy(&bytes).replace('\0', ""))
    }

    /// A number, which may follow its type, as in `extraData: i8 3`.
    pub(crate) fn number<T: std::str::FromStr>(self, key: &str) -> Option<T> {
        self.field(key)?.rsplit(' ').next()?.parse().ok()
    }

    fn follow(self, reference: &str) -> Option<Self> {
        self.metadata.node(reference.strip_prefix('!')?.parse().ok()?)
    }

    pub(crate) fn node(self, key: &str) -> Option<Self> {
        self.follow(self.field(key)?)
    }

    /// The members of the list in a field. One that is `null` is `None`.
    pub(crate) fn list(self, key: &str) -> impl Iterator<Item = Option<Self>> + use<'m> {
        let items = self.node(key).into_iter().flat_map(Self::items);
        items.filter(|item| !item.is_empty()).map(move |item| self.follow(item))
    }
}
