@half = constant { float, double } { float 5.000000e-01, double 0x3FE0000000000000 }

define double @main(double %x, i64 %bits) {
  %1 = fadd double %x, 1.500000e+00
  %2 = fneg double %1
  %3 = bitcast i64 %bits to double
  %4 = call double @llvm.copysign.f64(double %2, double %3)
  %5 = call double @llvm.fabs.f64(double %4)
  %6 = load float, ptr @half, align 2
  ret double %5
}
