//! Cranelift, set up for this host.

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};

use super::{BackendError, Compiled};
use crate::region::Region;
use crate::translate;

pub(super) struct Compiler {
    isa: OwnedTargetIsa,
    context: cranelift_codegen::Context,
}

fn codegen_error(error: impl std::fmt::Debug) -> BackendError {
    BackendError::Codegen(format!("{error:?}"))
}

impl Compiler {
    pub(super) fn new(verify: bool) -> Result<Self, BackendError> {
        let mut flags = settings::builder();
        for (name, value) in [
            // The optimiser moves the work on flags into the few paths that need it.
            ("opt_level", "speed"),
            // Hoisting out of loops takes registers that guest registers need more.
            ("enable_licm", "false"),
            ("enable_alias_analysis", "false"),
            // Tail calls need it.
            ("preserve_frame_pointers", "true"),
            ("unwind_info", "false"),
            ("enable_verifier", if verify { "true" } else { "false" }),
        ] {
            flags.set(name, value).map_err(codegen_error)?;
        }
        let host = cranelift_native::builder().map_err(|_| BackendError::UnsupportedHost)?;
        let isa = host.finish(settings::Flags::new(flags)).map_err(codegen_error)?;
        Ok(Self { isa, context: cranelift_codegen::Context::new() })
    }

    pub(super) fn trampoline(&mut self) -> Result<Vec<u8>, BackendError> {
        self.context.clear();
        translate::trampoline(&mut self.context.func, self.isa.default_call_conv());
        self.finish()
    }

    pub(super) fn compile(&mut self, region: Region) -> Result<Compiled, BackendError> {
        self.context.clear();
        translate::region(&region, &mut self.context.func, self.isa.default_call_conv());
        let code = self.finish()?;
        let (entry, instructions) = (region.entry, region.nodes.len());
        log::trace!("{entry:?}: {instructions} instructions in {} bytes", code.len());
        Ok(Compiled { region, code })
    }

    fn finish(&mut self) -> Result<Vec<u8>, BackendError> {
        let compiled = self.context.compile(&*self.isa, &mut ControlPlane::default());
        let compiled = compiled.map_err(|error| codegen_error(error.inner))?;
        match compiled.buffer.relocs() {
            [] => Ok(compiled.code_buffer().to_vec()),
            relocations => Err(codegen_error(relocations)),
        }
    }
}
