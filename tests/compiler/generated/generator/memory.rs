//! Random volatile accesses, and buffers whose stack slots may or may not be shared.

use crate::program::Generator;
use crate::types::Type;

impl Generator {
    pub fn volatile_access(&mut self) -> String {
        if self.scope.random.u8(..6) == 0 {
            return self.volatile_array();
        }
        let shape = self.shape();
        let [first, second] =
            [0, 1].map(|depth| shape.value(|ty| self.scope.expression(ty, depth)));
        // A byte in front makes the address odd.
        let (wrapper, offset) = if self.scope.random.bool() {
            ("Unaligned", self.scope.random.u8(..2))
        } else {
            ("Aligned", 0)
        };
        format!(
            "{{ let mut port = Shifted::<_, {offset}>([0; _], {wrapper}({first}));\n\
             let port = black_box(&raw mut port.1);\n\
             let before = unsafe {{ port.read_volatile() }}.0;\n\
             unsafe {{ port.write_volatile({wrapper}({second})) }};\n\
             let after = unsafe {{ port.read_volatile() }}.0;\n\
             {}{}}}",
            shape.record("before"),
            shape.record("after"),
        )
    }

    /// Long enough to be held in memory, or not quite.
    fn volatile_array(&mut self) -> String {
        let (ty, length) = (
            Type::any_integer(&mut self.scope.random),
            self.scope.random.choice([9, 40, 257, 1100]).unwrap(),
        );
        format!(
            "{{ let mut port = [{}; {length}]; let port = black_box(&raw mut port);\n\
             let mut copy = unsafe {{ port.read_volatile() }};\n\
             copy[{} as usize % {length}] = {};\n\
             unsafe {{ port.write_volatile(copy) }};\n\
             tape.record(unsafe {{ &*port }}.iter().fold(0 as {ty}, |sum, it| sum.rotate_left(1) ^ it)); }}",
            self.scope.expression(ty, 0),
            self.scope.expression(Type::U32, 0),
            self.scope.expression(ty, 1),
        )
    }

    /// The buffer must keep its contents through whatever the inner block does with its own.
    pub fn scoped_buffer(&mut self, depth: u32) -> String {
        let (ty, length) =
            (Type::any_integer(&mut self.scope.random), self.scope.random.usize(1..12));
        format!(
            "{{ let mut buffer = [{}; {length}]; black_box(&mut buffer);\n{}\n\
             for element in black_box(&buffer) {{ tape.record(*element); }} }}",
            self.scope.expression(ty, 1),
            if depth > 0 { self.inner_block(depth) } else { String::new() },
        )
    }
}
