//! Random calls: direct, through pointers, closures and trait objects, with many arguments of every
//! width, aggregates in and out, and arguments that were computed long before.

use crate::program::{Generator, list};
use crate::types::Type;

const MAX_PARAMETERS: usize = 12;

/// These take a call to a routine, which is what GCC may move in among the arguments.
#[rustfmt::skip]
const SLOW: &[&str] = &[
    "(A % 1000)", "(A / 1000)", "(A.wrapping_mul(A) >> 16)", "(A >> (N & 63))", "(A << (N & 63))",
    "A.reverse_bits()", "A.wrapping_mul(K)",
];

/// The type of a parameter or a result.
#[derive(Clone)]
pub enum Shape {
    Scalar(Type),
    Reference(Type),
    Optional(Type),
    Array(Type, usize),
    Tuple(Vec<Type>),
    /// A `#[repr(C)]` struct, by its number.
    Struct(usize, Vec<Type>),
}

impl Shape {
    pub fn name(&self) -> String {
        match self {
            Self::Scalar(ty) => ty.to_string(),
            Self::Reference(ty) => format!("&{ty}"),
            Self::Optional(ty) => format!("Option<{ty}>"),
            Self::Array(ty, length) => format!("[{ty}; {length}]"),
            Self::Tuple(fields) => format!("({})", list(fields, Type::to_string)),
            Self::Struct(number, _) => format!("S{number}"),
        }
    }

    /// A value of this shape, made of what `scalar` gives.
    pub fn value(&self, mut scalar: impl FnMut(Type) -> String) -> String {
        match self {
            Self::Scalar(ty) => scalar(*ty),
            Self::Reference(ty) => format!("&{{ {} }}", scalar(*ty)),
            Self::Optional(ty) => {
                format!("({} & 1 == 0).then_some({})", scalar(Type::U32), scalar(*ty))
            }
            Self::Array(ty, length) => format!("[{}]", list(0..*length, |_| scalar(*ty))),
            Self::Tuple(fields) => format!("({})", list(fields, |&ty| scalar(ty))),
            Self::Struct(number, fields) => {
                format!("S{number}({})", list(fields, |&ty| scalar(ty)))
            }
        }
    }

    /// An expression for each scalar in the variable `name`.
    pub fn scalars(&self, name: &str) -> Vec<(String, Type)> {
        match self {
            Self::Scalar(ty) => vec![(name.into(), *ty)],
            Self::Reference(ty) => vec![(format!("*{name}"), *ty)],
            Self::Optional(ty) => vec![(format!("{name}.unwrap_or(7 as {ty})"), *ty)],
            Self::Array(ty, length) => {
                (0..*length).map(|n| (format!("{name}[{n}]"), *ty)).collect()
            }
            Self::Tuple(fields) | Self::Struct(_, fields) => {
                fields.iter().zip(0..).map(|(&ty, n)| (format!("{name}.{n}"), ty)).collect()
            }
        }
    }

    /// Statements that put all of the variable `name` on the tape.
    pub fn record(&self, name: &str) -> String {
        self.scalars(name).iter().map(|(scalar, _)| format!("tape.record({scalar}); ")).collect()
    }
}

/// A function `gN` that records its arguments, a pointer `PN` to it, and a trait `TN` with a method of its signature.
#[derive(Clone)]
pub struct Callee {
    parameters: Vec<Shape>,
    result: Shape,
}

impl Callee {
    fn parameter_list(&self) -> String {
        list(self.parameters.iter().enumerate(), |(n, shape)| format!("q{n}: {}", shape.name()))
    }

    fn argument_list(&self) -> String {
        list(0..self.parameters.len(), |n| format!("q{n}"))
    }
}

impl Generator {
    /// Any shape that owns its contents. A struct's definition is added to the items.
    pub fn shape(&mut self) -> Shape {
        let ty = Type::any(&mut self.scope.random);
        match self.scope.random.u8(..6) {
            0 => Shape::Optional(ty),
            1 => Shape::Array(ty, self.scope.random.usize(1..5)),
            2 => Shape::Tuple(self.types(3)),
            3 => {
                let (number, fields) = (self.items.len(), self.types(4));
                let packing = self.scope.random.choice(["", "", ", packed", ", align(8)"]).unwrap();
                self.items += &format!(
                    "#[derive(Clone, Copy)] #[repr(C{packing})] struct S{number}({});\n",
                    list(&fields, Type::to_string)
                );
                Shape::Struct(number, fields)
            }
            _ => Shape::Scalar(ty),
        }
    }

    pub fn add_callee(&mut self) {
        let parameter = |this: &mut Self| match this.scope.random.u8(..8) {
            0 => Shape::Reference(Type::any(&mut this.scope.random)),
            1 => this.shape(),
            _ => Shape::Scalar(Type::any(&mut this.scope.random)),
        };
        let count = self.scope.random.usize(2..=MAX_PARAMETERS);
        let parameters: Vec<_> = (0..count).map(|_| parameter(self)).collect();
        let callee = Callee { parameters, result: self.shape() };

        let named = || callee.parameters.iter().zip(0..).map(|(shape, n)| (shape, format!("q{n}")));
        let records: String = named().map(|(shape, name)| shape.record(&name)).collect();
        self.scope.variables = named().flat_map(|(shape, name)| shape.scalars(&name)).collect();
        let value = callee.result.value(|ty| self.scope.expression(ty, 1));
        let abi = self.scope.random.choice(["Rust", "Rust", "C", "C-unwind"]).unwrap();
        let (number, result) = (self.callees.len(), callee.result.name());
        let (parameters, arguments) = (callee.parameter_list(), callee.argument_list());
        let method = format!("fn method(&self, tape: &mut Tape, {parameters}) -> {result}");
        self.items += &format!(
            "#[inline(never)]\n\
             extern \"{abi}\" fn g{number}(tape: &mut Tape, {parameters}) -> {result} {{ {records}{value} }}\n\
             const P{number}: extern \"{abi}\" fn(&mut Tape, {parameters}) -> {result} = g{number};\n\
             trait T{number} {{ {method}; }}\n\
             impl<S: Scalar> T{number} for S {{ {method} {{ tape.record(*self); g{number}(tape, {arguments}) }} }}\n"
        );
        self.callees.push(callee);
    }

    /// The arguments are computed first, and the call is some branches further on.
    pub fn late_call(&mut self) -> String {
        let number = self.scope.random.usize(..self.callees.len());
        let callee = self.callees[number].clone();
        let (mut early, mut count) = (String::new(), 0);
        let mut scalar = |ty| {
            let value = match self.scope.random.u8(..5) {
                0 => return self.scope.expression(ty, 0),
                1 => self.scope.expression(ty, 1),
                2 => self.scope.expression(ty, 0),
                _ => {
                    let pattern = self.scope.random.choice(SLOW).unwrap();
                    format!("({} as {ty})", self.scope.fill(pattern, Type::U64, 0))
                }
            };
            count += 1;
            early += &format!("let e{count}: {ty} = {value};\n");
            format!("e{count}")
        };
        let arguments = list(&callee.parameters, |shape| shape.value(&mut scalar));

        let (captured, _) = self.scope.variable();
        let closure = format!(
            "|tape: &mut Tape, {}| {{ tape.record(captured); g{number}(tape, {}) }}",
            callee.parameter_list(),
            callee.argument_list()
        );
        let types = list(&callee.parameters, Shape::name);
        let function = match self.scope.random.u8(..8) {
            0 => format!("black_box(P{number})"),
            1 => format!("black_box({closure})"),
            2 => format!("black_box::<&dyn Fn(&mut Tape, {types}) -> _>(&{closure})"),
            3 => format!("black_box::<&dyn T{number}>(&captured).method"),
            _ => format!("g{number}"),
        };
        let (name, ty) = self.scope.variable();
        let (first, _) = &callee.result.scalars("result")[0];
        format!(
            "{{ {early}let captured = {captured};\n\
             if tape.coin() {{ black_box(0); }}\n\
             if tape.coin() {{\n\
             let result = {function}(tape, {arguments});\n\
             if tape.coin() {{ {} }} else {{ {name} = {first} as {ty}; }}\n\
             }} }}",
            callee.result.record("result"),
        )
    }
}
