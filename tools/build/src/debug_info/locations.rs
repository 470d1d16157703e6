//! Where a variable is, from where GCC has the C variables of its pieces.

use std::collections::BTreeSet;

use gimli::write::{Address, Expression, Location, LocationList};
use gimli::{BigEndian, EndianSlice, Operation, constants as dw, leb128};

use super::ENCODING;
use super::read::Locations;
use crate::lower::Piece;

fn with_operand(opcode: gimli::DwOp, operand: u32) -> Vec<u8> {
    let mut bytes = vec![opcode.0];
    let _ = leb128::write::unsigned(&mut bytes, operand.into());
    bytes
}

/// The place of a piece's bytes, from that of its C variable.
fn place(piece: &Piece, of_c_variable: &[u8]) -> Option<Vec<u8>> {
    let mut reader =
        gimli::Expression(EndianSlice::new(of_c_variable, BigEndian)).operations(ENCODING);
    let mut last = None;
    while let Some(operation) = reader.next().ok()? {
        // Pieces do not nest.
        last = Some(operation).filter(|it| !matches!(it, Operation::Piece { .. }));
        last?;
    }
    let mut bytes = of_c_variable.to_vec();
    let Some((first, further)) = piece.offsets.split_first() else { return last.map(|_| bytes) };
    match last? {
        Operation::StackValue => bytes.truncate(bytes.len() - 1),
        Operation::Register { register } => {
            bytes = [with_operand(dw::DW_OP_bregx, register.0.into()), vec![0]].concat();
        }
        Operation::ImplicitValue { .. } => return None,
        _ => bytes.push(dw::DW_OP_deref.0),
    }
    bytes.extend(with_operand(dw::DW_OP_plus_uconst, *first));
    for &offset in further {
        bytes.push(dw::DW_OP_deref.0);
        bytes.extend(with_operand(dw::DW_OP_plus_uconst, offset));
    }
    Some(bytes)
}

/// The place of a variable of `size` bytes, of which these pieces are known. The rest is marked as lost.
fn joined(mut known: Vec<(&Piece, Vec<u8>)>, size: u32) -> Vec<u8> {
    known.sort_by_key(|(piece, _)| piece.bytes.start);
    let (mut bytes, mut done) = (Vec::new(), 0);
    for (piece, place) in known {
        let (start, end) = (piece.bytes.start, piece.bytes.end.min(size));
        let is_too_wide = piece.offsets.is_empty() && piece.bytes.end > size;
        if start < done || start >= end || is_too_wide {
            continue;
        }
        if end - start == size && !piece.offsets.is_empty() {
            return place;
        } else if start > done {
            bytes.extend(with_operand(dw::DW_OP_piece, start - done));
        }
        bytes.extend([place, with_operand(dw::DW_OP_piece, end - start)].concat());
        done = end;
    }
    if 0 < done && done < size {
        bytes.extend(with_operand(dw::DW_OP_piece, size - done));
    }
    bytes
}

pub(super) fn list(pieces: &[(&Piece, &Locations)], size: u32) -> LocationList {
    let ranges = pieces.iter().flat_map(|(_, locations)| locations.iter().map(|(range, _)| range));
    let edges: BTreeSet<_> = ranges.flat_map(|range| [range.start, range.end]).collect();
    let between = |(&begin, &end): (&u64, &u64)| {
        let known = pieces.iter().filter_map(|(piece, locations)| {
            let (_, expression) = locations.iter().find(|(range, _)| range.contains(&begin))?;
            Some((*piece, place(piece, expression)?))
        });
        let bytes = Some(joined(known.collect(), size)).filter(|bytes| !bytes.is_empty())?;
        let [begin, end] = [begin, end].map(Address::Constant);
        Some(Location::StartEnd { begin, end, data: Expression::raw(bytes) })
    };
    LocationList(edges.iter().zip(edges.iter().skip(1)).filter_map(between).collect())
}
