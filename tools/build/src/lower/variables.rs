//! Has GCC keep track of Rust's variables and scopes, for `debug_info` to read from its DWARF.
//!
//! Each piece of a variable gets a C variable, which is assigned wherever the IR has a record, and
//! never read. So it costs no code, and GCC's variable tracking says where its value is. A scope's
//! number travels at the end of the file's name in `#line`, and so reaches the line table.

use std::ops::Range;

use super::Lowering;
use super::expression::Expr;
use crate::error::Translated;
use crate::ir::{DebugRecord, Metadata, Node, Operation, Type, Whereabouts};

/// Between a file's name and a scope's number.
pub(crate) const SCOPE_MARK: char = '#';
/// Before a piece's number, in the name of its C variable.
pub(crate) const PIECE_PREFIX: &str = "piece";
/// Bounds the walk through scopes, which malformed input could make endless.
const MAX_DEPTH: usize = 1000;

/// A function, a block in it, or a call that was inlined into it.
pub(crate) struct Scope {
    /// A `DISubprogram` or a `DILexicalBlock`.
    pub(crate) node: u32,
    /// The `DILocation` of the call, if the scope is in an inlined function.
    inlined_at: Option<u32>,
    /// It comes earlier in the list. The function itself is first, and is its own parent.
    pub(crate) parent: usize,
    /// The file and line of the call, if this is a whole inlined function.
    pub(crate) call: Option<(String, u32)>,
}

/// Some of a variable's bytes, or their address.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) scope: usize,
    /// A `DILocalVariable`.
    pub(crate) variable: u32,
    /// An end of `u32::MAX` is that of the variable.
    pub(crate) bytes: Range<u32>,
    /// As in [`Whereabouts::Memory`]. Empty if the C variable has the bytes themselves.
    pub(crate) offsets: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Variables {
    /// Empty unless the IR has full debugging information.
    pub(crate) scopes: Vec<Scope>,
    pub(crate) pieces: Vec<Piece>,
    /// Each `DILocalVariable` with its scope, whether or not it has pieces.
    pub(crate) declared: Vec<(usize, u32)>,
}

impl Variables {
    /// If so, each line has to store what it changes, though nothing may ever read it.
    pub(super) fn has_any_in_memory(&self) -> bool {
        self.pieces.iter().any(|piece| !piece.offsets.is_empty())
    }

    /// The number of a `DILocation`'s scope. The standard library's inlined code counts as its caller's.
    pub(super) fn scope_at(&mut self, metadata: &Metadata, location: u32) -> Option<usize> {
        self.scopes.first()?;
        let location = metadata.shown_node(location)?;
        self.scope(metadata, location.node("scope")?, location.node("inlinedAt"), 0)
    }

    fn scope(
        &mut self,
        metadata: &Metadata,
        node: Node,
        inlined_at: Option<Node>,
        depth: usize,
    ) -> Option<usize> {
        let key = (node.id, inlined_at.map(|call| call.id));
        if let Some(known) = self.scopes.iter().position(|it| (it.node, it.inlined_at) == key) {
            return Some(known);
        }
        let depth = Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?;
        let (parent, call) = match (node.kind, inlined_at) {
            ("DISubprogram", None) => return Some(0),
            ("DISubprogram", Some(call)) => {
                let (shown, place) = (metadata.shown_node(call.id)?, metadata.location(call.id));
                let parent =
                    self.scope(metadata, shown.node("scope")?, shown.node("inlinedAt"), depth)?;
                (parent, Some(place.map(|it| (super::path_of(it), it.line)).unwrap_or_default()))
            }
            ("DILexicalBlock", _) => {
                (self.scope(metadata, node.node("scope")?, inlined_at, depth)?, None)
            }
            _ => return self.scope(metadata, node.node("scope")?, inlined_at, depth),
        };
        self.scopes.push(Scope { node: key.0, inlined_at: key.1, parent, call });
        Some(self.scopes.len() - 1)
    }

    /// The scope of a record's variable, unless that is the standard library's.
    fn scope_of(&mut self, metadata: &Metadata, record: &DebugRecord) -> Option<usize> {
        self.scopes.first().filter(|_| !metadata.is_in_standard_library(record.variable))?;
        let scope = metadata.node(record.variable)?.node("scope")?;
        self.scope(metadata, scope, metadata.node(record.location)?.node("inlinedAt"), 0)
    }
}

/// The pieces that a record sets: one for an address, or one for each word of a value.
fn pieces_of(record: &DebugRecord, scope: usize) -> Vec<Piece> {
    let whole = record.fragment.clone().unwrap_or(0..u32::MAX);
    let piece = |bytes, offsets| Piece { scope, variable: record.variable, bytes, offsets };
    match &record.source {
        Some((operand, Whereabouts::Memory(offsets))) if operand.ty == Type::Pointer => {
            vec![piece(whole, offsets.clone())]
        }
        Some((operand, Whereabouts::Value(_)))
            if matches!(operand.ty, Type::Int(_) | Type::Float(_) | Type::Pointer) =>
        {
            let size = operand.ty.store_size();
            let fits = whole.end == u32::MAX || whole.len() == size as usize;
            let starts =
                (0..size).step_by(4).filter(|_| fits && (size < 3 || size.is_multiple_of(4)));
            let starts = starts.map(|start| whole.start + start);
            starts.map(|start| piece(start..start + size.min(4), Vec::new())).collect()
        }
        _ => Vec::new(),
    }
}

impl Lowering<'_> {
    /// Finds all the pieces first, since a record ends those that it does not set.
    pub(super) fn find_variables(&mut self) {
        let metadata = &self.program.module(self.origin).metadata;
        let Some(node) = self.function.debug.filter(|_| metadata.has_variables) else { return };
        let variables = &mut self.output.variables;
        variables.scopes.push(Scope { node, inlined_at: None, parent: 0, call: None });
        for instruction in self.function.blocks.iter().flat_map(|block| &block.instructions) {
            let Operation::Debug(record) = &instruction.operation else { continue };
            let Some(scope) = variables.scope_of(metadata, record) else { continue };
            if !variables.declared.contains(&(scope, record.variable)) {
                variables.declared.push((scope, record.variable));
            }
            for piece in pieces_of(record, scope) {
                if !variables.pieces.contains(&piece) {
                    variables.pieces.push(piece);
                }
            }
        }
        for (number, piece) in self.output.variables.pieces.clone().iter().enumerate() {
            let bits = if piece.offsets.is_empty() { 8 * piece.bytes.len() as u32 } else { 32 };
            self.declare(&Type::Int(bits), &format!("{PIECE_PREFIX}{number}"));
        }
    }

    pub(super) fn debug_record(&mut self, record: &DebugRecord) -> Translated<()> {
        let metadata = &self.program.module(self.origin).metadata;
        let Some(scope) = self.output.variables.scope_of(metadata, record) else { return Ok(()) };
        let own = pieces_of(record, scope);
        let words = match record.source.as_ref().filter(|_| !own.is_empty()) {
            Some((operand, Whereabouts::Value(addend))) => {
                let value = self.scalar(operand)?.as_integer();
                let addend = Expr::number(i128::from(*addend) as u128, value.width());
                match value.add(&addend) {
                    // GCC's tracking does not see through the union that `words` would use.
                    long if long.width() == 64 => {
                        [32, 0].map(|shift| Expr::wrapped(32, format!("{long} >> {shift}"))).into()
                    }
                    value => value.register_words(),
                }
            }
            Some((operand, Whereabouts::Memory(_))) => {
                let address = self.scalar(operand)?;
                // Or else GCC would take the variable apart into registers, where it has no address.
                self.statement(format_args!("KEEP_IN_MEMORY({address});"));
                vec![address.as_integer()]
            }
            None => Vec::new(),
        };
        let bytes = record.fragment.clone().unwrap_or(0..u32::MAX);
        let overlaps = |it: &Piece| {
            (it.scope, it.variable) == (scope, record.variable)
                && it.bytes.start < bytes.end
                && bytes.start < it.bytes.end
        };
        let pieces = self.output.variables.pieces.iter().enumerate().filter(|(_, it)| overlaps(it));
        let statement = |(number, piece): (usize, &Piece)| match own
            .iter()
            .zip(&words)
            .find(|(it, _)| *it == piece)
        {
            Some((_, word)) => format!(" {PIECE_PREFIX}{number} = {word};"),
            None => format!(" FORGET({PIECE_PREFIX}{number});"),
        };
        let text: String = pieces.map(statement).collect();
        self.statement(text);
        Ok(())
    }
}
