//! Accesses to main memory, and the checks that keep all others from compiled code.
//!
//! One *guard* serves all accesses near the same base, such as a structure's fields or a stack
//! frame. It stands at the first of them, and its bounds are filled in when the last is known.

use std::ops::Range;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use x68kit_m68k::{Address, Ram};

use super::Translator;
use super::values::CHECKED;
use crate::region::MIN_WINDOW_BYTES;

/// How far from its first access a guard may reach, either way.
const REACH: i32 = MIN_WINDOW_BYTES as i32 / 4;
/// Each remembered store may hold a host register.
const MAX_FORWARDED_STORES: usize = 4;

/// A checked address in the host's memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct HostAddress {
    base: Value,
    offset: i32,
}

impl HostAddress {
    pub(super) fn after(self, bytes: u32) -> Self {
        Self { offset: self.offset + bytes as i32, ..self }
    }
}

pub(super) struct Guard {
    /// The guest address of the first access, as a value and a constant added to it.
    anchor: (Value, i32),
    /// The same in the host's memory.
    host: Value,
    /// Whether it also checks that the address is even.
    is_even: bool,
    /// The bytes that it vouches for, counted from the anchor.
    span: Range<i32>,
    /// The two constants of the comparison.
    bounds: [Value; 2],
}

/// What the code before this point has shown.
#[derive(Clone, Default)]
pub(super) struct KnownMemory {
    /// The indices of the guards that have been passed.
    guards: Vec<usize>,
    /// The latest stores, as far as nothing can have overwritten them.
    stores: Vec<(HostAddress, Value)>,
}

impl Translator<'_> {
    /// Stops unless `bytes` at `address` are main memory that the CPU may use, and are aligned.
    pub(super) fn host_address(&mut self, address: Value, bytes: u32) -> HostAddress {
        let needs_even = bytes > 1;
        if let Some(known) = self.constant_of(address).map(|known| known & Address::MASK)
            && self.region.window.start <= known
            && known + bytes <= self.region.window.end
            && (known.is_multiple_of(2) || !needs_even)
        {
            return HostAddress { base: self.ram, offset: known as i32 };
        }
        let (base, offset) = self.split_offset(address);
        for &index in &self.state.memory.guards {
            let guard = &mut self.guards[index];
            let distance = offset.wrapping_sub(guard.anchor.1);
            let is_aligned = !needs_even || guard.is_even && distance % 2 == 0;
            if guard.anchor.0 == base && is_aligned && (-REACH..REACH).contains(&distance) {
                let Range { start, end } = guard.span;
                guard.span = start.min(distance)..end.max(distance + bytes as i32);
                return HostAddress { base: guard.host, offset: distance };
            }
        }
        self.add_guard(address, bytes)
    }

    fn add_guard(&mut self, address: Value, bytes: u32) -> HostAddress {
        let is_even = bytes > 1;
        let masked = self.cursor.ins().band_imm_u(address, i64::from(Address::MASK));
        let bounds = [0, 0].map(|unknown| self.constant(I32, unknown));
        let mut position = self.cursor.ins().iadd(masked, bounds[0]);
        if is_even {
            // This turns an odd position into a huge one.
            position = self.cursor.ins().rotr_imm_u(position, 1);
        }
        let is_outside = self.cursor.ins().icmp(IntCC::UnsignedGreaterThan, position, bounds[1]);
        self.stop_if(is_outside);
        let masked = self.resize(masked, I64);
        let host = self.cursor.ins().iadd(self.ram, masked);
        let anchor = self.split_offset(address);
        self.state.memory.guards.push(self.guards.len());
        self.guards.push(Guard { anchor, host, is_even, span: 0..bytes as i32, bounds });
        HostAddress { base: host, offset: 0 }
    }

    pub(super) fn finish_guards(&mut self) {
        let window = &self.region.window;
        for Guard { is_even, span, bounds, .. } in self.guards.drain(..) {
            let start = span.start & !i32::from(is_even);
            let to_window = (start as u32).wrapping_sub(window.start);
            let last = (window.len() - (start..span.end).len()) as u32 >> u32::from(is_even);
            for (bound, value) in bounds.into_iter().zip([to_window, last]) {
                let definition = self.cursor.func.dfg.value_def(bound).unwrap_inst();
                self.cursor.func.replace(definition).iconst(I32, i64::from(value));
            }
        }
    }

    /// As [`place`](Self::place), but also stops if compiled code depends on any of the bytes.
    pub(super) fn writable_host_address(&mut self, address: Value, bytes: u32) -> HostAddress {
        let place = self.host_address(address, bytes);
        let width = 1 << bytes.min(8).ilog2();
        let kind = Type::int_with_byte_size(width as u16).unwrap_or(I8);
        let mut any = self.constant(kind, 0);
        for start in (0..bytes).step_by(width as usize) {
            let HostAddress { base, offset } = place.after(start.min(bytes - width));
            let marks =
                self.cursor.ins().load(kind, CHECKED, base, offset + Ram::WATCH_OFFSET as i32);
            any = if start == 0 { marks } else { self.cursor.ins().bor(any, marks) };
        }
        self.stop_if(any);
        place
    }

    pub(super) fn load(&mut self, place: HostAddress, kind: Type) -> Value {
        let mut stores = self.state.memory.stores.iter().copied();
        if let Some((_, value)) =
            stores.find(|&(at, value)| at == place && self.type_of(value) == kind)
        {
            return value;
        }
        let value = self.cursor.ins().load(kind, CHECKED, place.base, place.offset);
        self.swap_bytes(value)
    }

    /// No check of the same instruction may follow this.
    pub(super) fn store(&mut self, place: HostAddress, value: Value) {
        let swapped = self.swap_bytes(value);
        self.cursor.ins().store(CHECKED, swapped, place.base, place.offset);
        self.state.checkpoint = None;

        let graph = &self.cursor.func.dfg;
        let end = |at: HostAddress, value| at.after(graph.value_type(value).bytes()).offset;
        let stores = &mut self.state.memory.stores;
        stores.retain(|&(at, held)| {
            at.base == place.base
                && (end(at, held) <= place.offset || end(place, value) <= at.offset)
        });
        if stores.len() == MAX_FORWARDED_STORES {
            stores.remove(0);
        }
        stores.push((place, value));
    }

    fn swap_bytes(&mut self, value: Value) -> Value {
        if self.type_of(value) == I8 { value } else { self.cursor.ins().bswap(value) }
    }
}
