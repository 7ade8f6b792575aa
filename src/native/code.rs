//! One compiled function, and the memory that holds it.

#![allow(unsafe_code)]

use super::steps::Emitter;
use crate::limits::Budget;
use crate::lower::Interval;
use cranelift_codegen::ir::{AbiParam, Value, types::I64};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::LazyLock;

/// What a function returns when a term fails or the budget's flag is set.
pub const GAVE_UP: i64 = -1;

/// What checked code returns when a value lies outside the interval that was worked out for it.
const MISJUDGED: i64 = i64::MIN;

thread_local! {
    /// A panic must not unwind through native code, so it waits here until that has returned.
    static PANIC: Cell<Option<Box<dyn Any + Send>>> = const { Cell::new(None) };
}

/// Runs the body of a function that native code calls. After a panic it returns `failed`, so that the code gives up.
#[inline]
pub fn guarded(failed: i64, work: impl FnOnce() -> i64) -> i64 {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        PANIC.set(Some(panic));
        failed
    })
}

type Entry = unsafe extern "C" fn(*const u8, i64, i64, i64) -> i64;

pub struct Code {
    module: Option<JITModule>,
    entry: Entry,
}

/// `None` on a processor that Cranelift does not know. Pointers are passed as words, so they must have 64 bits.
static TARGET: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| {
    let mut flags = settings::builder();
    let verifier = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", "speed"),
        ("is_pic", "false"),
        ("use_colocated_libcalls", "false"),
        ("enable_verifier", verifier),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).ok()?;
    }
    cranelift_native::builder()
        .ok()?
        .finish(settings::Flags::new(flags))
        .ok()
        .filter(|target| target.pointer_bits() == 64)
});

impl Code {
    /// Compiles a function of three words. `body` must end by returning. `None` if the system allows no new code.
    pub fn compile(
        ranges: Vec<Interval>,
        budget: &Budget,
        body: impl FnOnce(&mut Emitter, [Value; 3]),
    ) -> Option<Code> {
        let mut module = JITModule::new(JITBuilder::with_isa(TARGET.clone()?, default_libcall_names()));
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        context.func.signature.params = vec![AbiParam::new(I64); 4];
        context.func.signature.returns = vec![AbiParam::new(I64)];
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let (start, give_up) = (builder.create_block(), builder.create_block());
        builder.append_block_params_for_function_params(start);
        builder.switch_to_block(start);
        let [flag, arguments @ ..] = <[Value; 4]>::try_from(builder.block_params(start)).ok()?;
        let mut emitter = Emitter::new(builder, ranges, flag, give_up);
        emitter.misjudged = budget.thresholds().checks_intervals.then(|| emitter.builder.create_block());
        body(&mut emitter, arguments);
        emitter.return_from(give_up, GAVE_UP);
        emitter.builder.set_cold_block(give_up);
        emitter.misjudged.into_iter().for_each(|block| emitter.return_from(block, MISJUDGED));
        let mut builder = emitter.builder;
        builder.seal_all_blocks();
        builder.finalize(module.target_config());
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(id, &mut context);
        debug_assert!(!matches!(defined, Err(cranelift_module::ModuleError::Compilation(_))), "{defined:?}");
        defined.ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: the function was just compiled with this signature, in the platform's calling convention.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        Some(Code { module: Some(module), entry })
    }

    /// # Safety
    ///
    /// The arguments must be what the function's body takes them for, and the terms that it was compiled from must
    /// still be alive, since it points to their tables.
    #[inline]
    pub unsafe fn call(&self, budget: &Budget, [a, b, c]: [i64; 3]) -> i64 {
        // SAFETY: the code lives as long as `self`, it only reads the flag, and the caller vouches for the rest.
        let status = unsafe { (self.entry)(budget.flag().as_ptr(), a, b, c) };
        if status < 0 {
            if let Some(panic) = PANIC.take() {
                resume_unwind(panic);
            }
            assert_ne!(status, MISJUDGED, "a value lies outside its interval");
        }
        status
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: the only pointer into the module is `entry`, which goes with it.
            unsafe { module.free_memory() };
        }
    }
}
