//! Every form of every instruction, on its own.

use std::collections::BTreeMap;
use std::mem::discriminant;

use fastrand::Rng;
use x68kit_jit::{Jit, Settings};
use x68kit_m68k::decode::{ExtendedOperation, Operand, Operation, UnaryOperation};
use x68kit_m68k::timing::BUS_CYCLE;
use x68kit_m68k::{Accelerator, Address, Bus, Cycles, Flow, Instruction, status};

use crate::generator::{self, DATA};
use crate::twins::{CODE, Computer, EAGER};

const STATES: usize = 12;

/// The opcodes, grouped by operation, size and addressing modes.
fn forms() -> BTreeMap<String, Vec<u16>> {
    let mut forms: BTreeMap<_, Vec<u16>> = BTreeMap::new();
    for opcode in 0..=u16::MAX {
        if let Some(found) = Instruction::decode(CODE, &[opcode, 0, 0, 0, 0]) {
            let modes = [found.source, found.destination].map(|operand| discriminant(&operand));
            let form = format!("{:?} {:?} {modes:?}", found.operation, found.size);
            forms.entry(form).or_default().push(opcode);
        }
    }
    forms
}

fn is_left_to_interpreter(instruction: &Instruction) -> bool {
    use Operation as Op;
    instruction.destination == Operand::Status
        || matches!(
            instruction.operation,
            Op::Extended(ExtendedOperation::AddDecimal | ExtendedOperation::SubtractDecimal)
                | Op::Unary(UnaryOperation::NegateDecimal)
                | Op::MovePeripheral
                | Op::TestAndSet
                | Op::MoveUserStack
                | Op::ReturnAndRestore
                | Op::ReturnFromException
                | Op::Check
                | Op::Trap
                | Op::TrapOnOverflow
                | Op::Illegal
                | Op::Reset
                | Op::Stop
        )
}

/// Compiled code makes such a jump only if its target is compiled too, as in the random programs.
fn is_computed(instruction: &Instruction) -> bool {
    matches!(instruction.flow(), Flow::Jump(None) | Flow::Call(None) | Flow::Return)
}

/// Runs the instruction from several states, and gives how often it ran as compiled code.
fn check(words: &[u16], pair: &mut [Computer; 2], rng: &mut Rng) -> usize {
    let mut jit = Jit::new(Settings { max_region_instructions: 1, ..EAGER });
    let mut compiled_runs = 0;
    for _ in 0..STATES {
        let [compiled, interpreted] = &mut *pair;
        let cpu = &mut compiled.cpu;
        cpu.set_sr(status::SUPERVISOR | rng.u16(..32));
        for number in 0..8 {
            cpu.set_d(number, generator::value(rng));
            cpu.set_a(number, generator::pointer(rng));
        }
        cpu.jump(CODE);
        cpu.set_prefetch([0, 2].map(|offset| compiled.ram.read_u16(CODE + offset).unwrap()));
        interpreted.cpu = cpu.clone();
        let (before, limit) = (cpu.instructions(), cpu.cycles() + Cycles(300));
        let ram_cycle = compiled.board.ram_wait() + Cycles(BUS_CYCLE.into()).into();
        jit.run(cpu, &mut compiled.ram, ram_cycle, limit.into());
        (before..cpu.instructions()).for_each(|_| interpreted.step());
        compiled_runs += usize::from(cpu.instructions() > before);
        compiled.assert_same_as(interpreted, &format!("{words:04x?}"));
    }
    compiled_runs
}

#[test]
fn every_form_is_compiled_and_exact() {
    let mut rng = Rng::with_seed(68000);
    let mut computer = Computer::with_code(&[]);
    rng.fill(computer.ram.bytes_mut(Address(DATA.start), DATA.len() as u32).unwrap());
    let mut pair = [computer.clone(), computer];
    for (form, opcodes) in forms() {
        let sample = Instruction::decode(CODE, &[opcodes[0], 0, 0, 0, 0]).unwrap();
        let tries = if is_left_to_interpreter(&sample) || is_computed(&sample) { 2 } else { 200 };
        let is_compiled = (0..tries).any(|_| {
            let mut words = generator::extend(*rng.choice(&opcodes).unwrap(), &mut rng);
            words.resize(16, 0);
            for computer in &mut pair {
                computer.put(CODE, &words);
            }
            check(&words, &mut pair, &mut rng) > 0
        });
        assert!(is_computed(&sample) || is_compiled != is_left_to_interpreter(&sample), "{form}");
    }
}
