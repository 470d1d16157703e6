//! The methods of floats that only `std` has.

use core::intrinsics as llvm;

macro_rules! methods {
    ($type:ident: $($(#$constant:tt)? $name:ident($($argument:ident: $kind:ty),*) = $function:expr;)*) => {
        impl $type {$(
            #[rustc_allow_incoherent_impl]
            pub $($constant)? fn $name(self, $($argument: $kind),*) -> Self {
                $function(self, $($argument),*)
            }
        )*}
    };
}

/// `core` has these for `f16` already.
macro_rules! basic {
    ($($type:ident),*) => {$(
        methods! { $type:
            #const floor() = core::$type::math::floor;
            #const ceil() = core::$type::math::ceil;
            #const round() = core::$type::math::round;
            #const round_ties_even() = core::$type::math::round_ties_even;
            #const trunc() = core::$type::math::trunc;
            #const fract() = core::$type::math::fract;
            #const mul_add(factor: Self, term: Self) = core::$type::math::mul_add;
            sqrt() = core::$type::math::sqrt;
            powi(power: i32) = core::$type::math::powi;
            div_euclid(divisor: Self) = core::$type::math::div_euclid;
            rem_euclid(divisor: Self) = core::$type::math::rem_euclid;
        }
    )*};
}

macro_rules! through_f64 {
    ($type:ident: $($name:ident = $function:ident),*) => {
        methods! { $type: $($name() = |x: Self| libm::$function(x as f64) as Self;)* }
    };
}

/// By LLVM's intrinsics where there are any, since those are the translator's to get right.
macro_rules! transcendental {
    ($type:ident: $exp:ident $exp2:ident $ln:ident $log2:ident $log10:ident $pow:ident) => {
        methods! { $type:
            exp() = llvm::$exp;
            exp2() = llvm::$exp2;
            ln() = llvm::$ln;
            log2() = llvm::$log2;
            log10() = llvm::$log10;
            powf(power: Self) = llvm::$pow;
            log(base: Self) = |x: Self, base: Self| x.ln() / base.ln();
        }
        through_f64!($type: acosh = acosh, asinh = asinh, atanh = atanh, cosh = cosh);
        through_f64!($type: exp_m1 = expm1, gamma = tgamma, ln_1p = log1p);

        impl $type {
            #[rustc_allow_incoherent_impl]
            pub fn ln_gamma(self) -> (Self, i32) {
                let (logarithm, sign) = libm::lgamma_r(self as f64);
                (logarithm as Self, sign)
            }
        }
    };
}

basic!(f32, f64);
transcendental!(f16: expf16 exp2f16 logf16 log2f16 log10f16 powf16);
transcendental!(f32: expf32 exp2f32 logf32 log2f32 log10f32 powf32);
transcendental!(f64: expf64 exp2f64 logf64 log2f64 log10f64 powf64);
