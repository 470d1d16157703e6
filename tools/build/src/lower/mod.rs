//! Lowers one function of IR to GNU C.
//!
//! The C is as flat as the IR: a variable for each value, a label for each block. GCC rebuilds SSA
//! form from it, and does what LLVM's back end would have done.

mod arithmetic;
mod bit_counts;
mod block;
mod c_convention;
mod call;
mod control;
mod convention;
mod expression;
mod float;
mod float_intrinsic;
mod frame;
mod inline_assembly;
mod integer;
mod intrinsic;
mod large_value;
mod memory;
mod operand;
mod os_call;
mod registers;
mod slots;
mod variables;

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

pub(crate) use convention::{ARGUMENTS_MARK, RESULTS_MARK};
use expression::Expr;
pub(crate) use inline_assembly::USER_MARK;
pub(crate) use operand::c_name;
pub(crate) use registers::{GIVES_MARK, LOADED_MARK, TAKEN_MARK, USES_MARK};
pub(crate) use variables::{PIECE_PREFIX, Piece, SCOPE_MARK, Scope, Variables};

use crate::error::{Problem, Translated};
use crate::ir::{
    BinaryOp, Block, BlockId, Function, LocalId, Location, Operand, Operation, Type, unescape,
};
use crate::program::{LOAD_ALIGNMENT, Origin, Program, Symbol};

/// A function in C, and what it needs from the rest of the program.
#[derive(Default)]
pub(crate) struct Lowered {
    pub(crate) label: String,
    /// The declarations, and the statements that take the arguments from their registers.
    pub(crate) head: String,
    pub(crate) body: String,
    /// A `#line` directive for the function itself.
    pub(crate) place: String,
    pub(crate) prefers_size: bool,
    pub(crate) alignment: u32,
    pub(crate) callees: BTreeSet<Symbol>,
    /// Through a pointer, or by way of foreign code.
    pub(crate) calls_indirectly: bool,
    /// Its assembly may call a Rust function, or give it one to call.
    pub(crate) shares_functions: bool,
    /// Assembly for the code at its address, if that is not the function itself.
    pub(crate) thunk: Option<String>,
    /// The statics that it uses, and the functions whose address it takes.
    pub(crate) addresses: BTreeSet<Symbol>,
    pub(crate) variables: Variables,
}

pub(crate) fn function(program: &Program, symbol: &Symbol, ir: &Function) -> Translated<Lowered> {
    if ir.alignment > LOAD_ALIGNMENT {
        let what = format!("a function aligned to more than {LOAD_ALIGNMENT} bytes");
        return Err(Problem::Unsupported(what));
    }
    let mut lowering = Lowering {
        program,
        origin: symbol.origin,
        function: ir,
        blocks: ir.blocks.iter().map(|block| (block.id, block)).collect(),
        locals: HashMap::new(),
        temporaries: 0,
        frame: frame::Frame::default(),
        large_values: HashMap::new(),
        result_buffer: None,
        location: None,
        scope: None,
        variables: String::new(),
        output: Lowered::default(),
    };
    lowering.find_variables();
    lowering.move_to(ir.debug);
    let place = std::mem::take(&mut lowering.output.body);
    lowering.receive_arguments()?;
    let arguments = std::mem::take(&mut lowering.output.body);
    lowering.copy_arguments_passed_by_value()?;
    lowering.share_slots()?;
    for block in &ir.blocks {
        lowering.block(block)?;
    }
    let frame = lowering.frame.declarations();
    Ok(Lowered {
        label: symbol.label.clone(),
        head: format!("{}{arguments} {frame}", lowering.variables),
        place,
        thunk: symbol.thunk.as_ref().map(|_| c_convention::thunk(symbol, ir)).transpose()?,
        prefers_size: ir.prefers_size,
        alignment: ir.alignment,
        ..lowering.output
    })
}

/// A value as C sees it: one expression, or one for each scalar in an aggregate.
type Parts = Vec<Expr>;

struct Lowering<'p> {
    program: &'p Program<'p>,
    origin: Origin,
    function: &'p Function<'p>,
    blocks: HashMap<BlockId, &'p Block<'p>>,
    /// The values defined so far, for what is known of their ranges.
    locals: HashMap<LocalId, Parts>,
    temporaries: u32,
    frame: frame::Frame,
    large_values: HashMap<large_value::Home, memory::Place>,
    /// Where a result too large for the registers goes.
    result_buffer: Option<Expr>,
    location: Option<Location<'p>>,
    /// Its number, if there are variables to keep track of.
    scope: Option<usize>,
    variables: String,
    output: Lowered,
}

impl Lowering<'_> {
    fn block(&mut self, block: &Block) -> Translated<()> {
        // The label shares a line with the statement after it.
        let _ = write!(self.output.body, "b{}:;", block.id.0);
        for instruction in &block.instructions {
            self.move_to(instruction.debug);
            let large = self.large_value(instruction.result, &instruction.operation)?;
            let parts = match (large, &instruction.operation, instruction.result) {
                (Some(parts), ..) => parts,
                (_, Operation::Phi(ty, _), Some(local)) => self.phi(local, ty)?,
                (_, &Operation::Alloca { size, alignment }, Some(local)) => {
                    vec![self.alloca(local, size, alignment)?]
                }
                (_, operation, _) => self.operation(block, operation)?,
            };
            if let Some(local) = instruction.result {
                self.define(local, &parts);
            }
        }
        Ok(())
    }

    fn operation(&mut self, block: &Block, operation: &Operation) -> Translated<Parts> {
        let scalar = match operation {
            Operation::Binary(op, left, right) => {
                let (left, right) = (self.scalar(left)?, self.scalar(right)?);
                self.binary(*op, &left, &right)?
            }
            Operation::Compare(predicate, left, right) => {
                self.scalar(left)?.compare(*predicate, &self.scalar(right)?)
            }
            Operation::Float(op, left, right) => self.float_arithmetic(*op, left, right)?,
            Operation::FloatNegate(operand) => {
                let value = self.scalar(operand)?;
                value.xor(&Expr::sign_bit(value.width()))
            }
            Operation::FloatCompare(test, left, right) => self.float_compare(*test, left, right)?,
            Operation::Cast(op, operand, ty) => self.cast(*op, operand, ty)?,
            Operation::Element(ty, operands) => self.element(ty, operands)?,
            Operation::Atomic(op, memory, operand) => self.atomic(*op, memory, operand)?,
            Operation::CompareExchange { memory, expected, new } => {
                return self.compare_exchange(memory, expected, new);
            }
            Operation::Select(condition, yes, no) => return self.select(condition, yes, no),
            Operation::Freeze(operand) => return self.parts(operand),
            Operation::Extract(whole, path) => return self.extract(whole, path),
            Operation::Insert(whole, member, path) => return self.insert(whole, member, path),
            Operation::Load(ty, memory) => return self.load(ty, memory),
            Operation::Call(call) => return self.call(call),
            Operation::Assembly(assembly) => return self.inline_assembly(block, assembly),
            _ => return self.effect(block, operation).map(|()| Vec::new()),
        };
        Ok(vec![scalar])
    }

    /// An operation that has no result.
    fn effect(&mut self, block: &Block, operation: &Operation) -> Translated<()> {
        match operation {
            Operation::Store(value, memory) => self.store(value, memory),
            Operation::Debug(record) => self.debug_record(record),
            Operation::Fence => self.opaque(&[]),
            Operation::Opaque(operands) => self.opaque(operands),
            _ => self.terminator(block, operation),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Translated<Expr> {
        Ok(match op {
            BinaryOp::Add => left.add(right),
            BinaryOp::Subtract => left.subtract(right),
            BinaryOp::Multiply => left.multiply(right),
            BinaryOp::ShiftLeft => left.shift_left(right),
            BinaryOp::LogicalShiftRight => left.shift_right(right),
            BinaryOp::ArithmeticShiftRight => left.shift_right_signed(right),
            BinaryOp::And => left.and(right),
            BinaryOp::Or => left.or(right),
            BinaryOp::Xor => left.xor(right),
            BinaryOp::UnsignedDivide
            | BinaryOp::SignedDivide
            | BinaryOp::UnsignedRemainder
            | BinaryOp::SignedRemainder => self.divide(op, left, right)?,
        })
    }

    fn select(&mut self, condition: &Operand, yes: &Operand, no: &Operand) -> Translated<Parts> {
        let condition = self.scalar(condition)?;
        let pairs = self.parts(yes)?.into_iter().zip(self.parts(no)?);
        Ok(pairs.map(|(yes, no)| condition.select(&yes, &no)).collect())
    }

    /// Makes GCC assume that the operands, and all memory, are read and changed.
    fn opaque(&mut self, operands: &[Operand]) -> Translated<()> {
        for operand in operands {
            for word in self.parts(operand)?.iter().flat_map(Expr::register_words) {
                self.statement(format_args!("OBSERVE({word});"));
            }
        }
        self.statement("BARRIER();");
        Ok(())
    }

    fn define(&mut self, local: LocalId, parts: &[Expr]) {
        let variables = parts.iter().enumerate().map(|(index, part)| {
            let name = operand::variable_name(local, index);
            self.declare(&part.ty, &name);
            self.statement(format_args!("{name} = {part};"));
            part.renamed(name)
        });
        let variables = variables.collect();
        self.locals.insert(local, variables);
    }

    fn declare(&mut self, ty: &Type, name: &str) {
        let _ = write!(self.variables, "{} {name}; ", expression::c_type(ty));
    }

    fn fresh_name(&mut self) -> String {
        self.temporaries += 1;
        format!("t{}", self.temporaries)
    }

    fn temporary(&mut self, ty: &Type) -> Expr {
        let name = self.fresh_name();
        self.declare(ty, &name);
        Expr::new(ty.clone(), name)
    }

    /// Evaluates `value` here and now, so that it can be used more than once.
    fn bind(&mut self, value: &Expr) -> Expr {
        let variable = self.temporary(&value.ty);
        self.statement(format_args!("{variable} = {value};"));
        value.renamed(variable.to_string())
    }

    /// Statements of one source line share a line of C, under one `#line` directive.
    fn statement(&mut self, text: impl std::fmt::Display) {
        let _ = write!(self.output.body, " {text}");
    }

    fn move_to(&mut self, debug: Option<u32>) {
        let metadata = &self.program.module(self.origin).metadata;
        let Some(location) = debug.and_then(|node| metadata.location(node)) else { return };
        let scope = debug.and_then(|node| self.output.variables.scope_at(metadata, node));
        if (self.location, self.scope) != (Some(location), scope) {
            if self.location.is_some() && self.output.variables.has_any_in_memory() {
                self.statement("BARRIER();");
            }
            (self.location, self.scope) = (Some(location), scope);
            let suffix = scope.map(|scope| format!("{SCOPE_MARK}{scope}")).unwrap_or_default();
            let (line, file) = (location.line, path_of(location) + &suffix);
            let _ = write!(self.output.body, "\n#line {line} \"{file}\"\n");
        }
    }
}

/// The file of a place, without what a C string would have to escape.
fn path_of(location: Location) -> String {
    let bytes = unescape(&location.path()).unwrap_or_default();
    String::from_utf8_lossy(&bytes).replace(['\\', '"', '\n', '\r'], "/")
}

fn malformed<T>(what: impl Into<String>) -> Translated<T> {
    Err(Problem::Malformed(what.into()))
}
