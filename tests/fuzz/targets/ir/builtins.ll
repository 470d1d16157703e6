define double @__adddf3(double %a, double %b) {
  ret double %a
}
