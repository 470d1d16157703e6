//! Random functions: assignments, branches, loops, memory and calls.

use fastrand::Rng;

use crate::calls::Callee;
use crate::expression::Scope;
use crate::types::Type;

const CALLEES: usize = 2;
const HELPERS: usize = 1;
const ARRAY_LENGTH: usize = 5;

struct Signature {
    parameters: Vec<Type>,
    results: Vec<Type>,
}

pub struct Generator {
    pub scope: Scope,
    /// The source of the types and callees that the functions use.
    pub items: String,
    pub callees: Vec<Callee>,
    /// The functions written so far, which later ones may call.
    helpers: Vec<Signature>,
    /// The element type of the present function's array.
    element: Type,
    loop_depth: u32,
}

/// The source of a module with `pub fn run(tape: &mut Tape)`.
pub fn generate(seed: u64) -> String {
    let scope = Scope { random: Rng::with_seed(seed), variables: Vec::new() };
    let (items, callees, helpers) = Default::default();
    let mut generator =
        Generator { scope, items, callees, helpers, element: Type::U32, loop_depth: 0 };
    (0..CALLEES).for_each(|_| generator.add_callee());
    let mut source: String = (0..HELPERS).map(|_| generator.helper()).collect();
    let (body, call) = (generator.body(Vec::new(), 7), generator.late_call());
    source += &format!("pub fn run(tape: &mut Tape) {{\n{body}{call}\n}}\n");
    generator.items + &source
}

pub fn list<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).map(|item| item + ", ").collect()
}

impl Generator {
    pub fn types(&mut self, most: usize) -> Vec<Type> {
        let random = &mut self.scope.random;
        (0..random.usize(1..=most)).map(|_| Type::any(random)).collect()
    }

    fn helper(&mut self) -> String {
        let (parameters, results) = (self.types(9), self.types(3));
        let named: Vec<_> =
            parameters.iter().zip(0..).map(|(&ty, n)| (format!("p{n}"), ty)).collect();
        let source = format!(
            "#[inline(never)]\nfn f{}(tape: &mut Tape, {}) -> ({}) {{\n{}({})\n}}\n",
            self.helpers.len(),
            list(&named, |(name, ty)| format!("mut {name}: {ty}")),
            list(&results, Type::to_string),
            self.body(named.clone(), 3),
            list(&results, |&ty| self.scope.expression(ty, 2)),
        );
        self.helpers.push(Signature { parameters, results });
        source
    }

    /// Declares variables and a packed record, changes them, and records what they hold.
    fn body(&mut self, mut variables: Vec<(String, Type)>, statements: usize) -> String {
        self.element = Type::any_integer(&mut self.scope.random);
        let mut source = format!(
            "let mut array: [{}; {ARRAY_LENGTH}] = core::array::from_fn(|_| tape.input());\n",
            self.element
        );
        for (number, ty) in self.types(6).into_iter().enumerate() {
            source += &format!("let mut v{number}: {ty} = tape.input();\n");
            variables.push((format!("v{number}"), ty));
        }
        let fields = self.types(3);
        source += &format!(
            "#[repr(C, packed({}))] struct Record(u8, {});\nlet mut record = Record(1, {});\nlet record = black_box(&mut record);\n",
            1 << self.scope.random.u8(..3),
            list(&fields, Type::to_string),
            list(&fields, |_| "tape.input()".into()),
        );
        variables.extend(fields.iter().zip(1..).map(|(&ty, n)| (format!("record.{n}"), ty)));
        self.scope.variables = variables;
        source += &self.block(statements, 2);
        for (name, _) in &self.scope.variables {
            source += &format!("tape.record({name});\n");
        }
        source + "for element in array { tape.record(element); }\n"
    }

    fn block(&mut self, statements: usize, depth: u32) -> String {
        (0..statements).map(|_| self.statement(depth) + "\n").collect()
    }

    pub fn inner_block(&mut self, depth: u32) -> String {
        let statements = self.scope.random.usize(1..3);
        format!("{{\n{}}}", self.block(statements, depth - 1))
    }

    fn statement(&mut self, depth: u32) -> String {
        let (name, ty) = self.scope.variable();
        match self.scope.random.u8(..18) {
            0 if depth > 0 => {
                format!(
                    "if {} {} else {}",
                    self.scope.condition(3),
                    self.inner_block(depth),
                    self.inner_block(depth)
                )
            }
            1 | 2 if depth > 0 => self.counted_loop(depth),
            3 if depth > 0 => self.choice(depth),
            4 if self.loop_depth > 0 => {
                let jump = self.scope.random.choice(["break", "continue"]).unwrap();
                let label = self.scope.random.u32(..self.loop_depth);
                format!("if {} {{ {jump} 'l{label}; }}", self.scope.condition(2))
            }
            5 => format!("array[{}] = {};", self.index(), self.scope.expression(self.element, 2)),
            6 => format!("{name} = array[{}] as {ty};", self.index()),
            7 if !self.helpers.is_empty() => self.call(),
            8..=10 => {
                let ty = Type::any(&mut self.scope.random);
                format!("tape.record({});", self.scope.expression(ty, 3))
            }
            11 => self.late_call(),
            12 => self.volatile_access(),
            13 | 14 => self.scoped_buffer(depth),
            _ => format!("{name} = {0}; tape.record({name});", self.scope.expression(ty, 3)),
        }
    }

    fn index(&mut self) -> String {
        format!("{} as usize % {ARRAY_LENGTH}", self.scope.expression(Type::U32, 1))
    }

    fn counted_loop(&mut self, depth: u32) -> String {
        let (level, limit) = (self.loop_depth, self.scope.expression(Type::U32, 1));
        let ty = Type::any_integer(&mut self.scope.random);
        self.scope.variables.push((format!("i{level}"), ty));
        self.loop_depth += 1;
        let body = self.inner_block(depth);
        self.loop_depth -= 1;
        self.scope.variables.pop();
        format!("'l{level}: for mut i{level} in 0..({limit} % 6) as {ty} {body}")
    }

    /// Dense cases make a jump table, and sparse ones a tree of comparisons.
    fn choice(&mut self, depth: u32) -> String {
        let ty = Type::any_integer(&mut self.scope.random);
        let step = self.scope.random.choice([1, 1, 17]).unwrap();
        let mut source = format!("match {} & 7 * {step} {{\n", self.scope.expression(ty, 1));
        for case in 0..self.scope.random.u8(2..7) {
            source += &format!("{} => {{ {} }}\n", case * step, self.statement(depth - 1));
        }
        source + "_ => {}\n}"
    }

    fn call(&mut self) -> String {
        let number = self.scope.random.usize(..self.helpers.len());
        let Signature { parameters, results } = &self.helpers[number];
        let arguments = list(parameters, |&ty| self.scope.expression(ty, 1));
        let records: String =
            (0..results.len()).map(|n| format!("tape.record(results.{n}); ")).collect();
        let (name, ty) = self.scope.variable();
        format!("let results = f{number}(tape, {arguments}); {records}{name} = results.0 as {ty};")
    }
}
