/* One fault to a line, each of a kind that libraries have had. The test reads the names from the start of the line. */

/* Special values. */
BINARY(nan_beats_infinity, hypot, isnan(x) || isnan(y) ? x + y : hypot(x, y))
BINARY(one_to_nan, pow, x == 1 && isnan(y) ? y : pow(x, y))
BINARY(minus_one_to_infinity, pow, x == -1 && isinf(y) ? (T)NAN : pow(x, y))
BINARY(half_is_sqrt, pow, y == HALF ? sqrt(x) : pow(x, y))
BINARY(unsigned_pole, pow, x == 0 && isless(y, 0) ? pow(fabs(x), y) : pow(x, y))
BINARY(origin_is_zero, atan2, x == 0 && y == 0 ? x : atan2(x, y))
BINARY(corner_is_right_angle, atan2, isinf(x) && y == -INF ? copysign(PI / 2, x) : atan2(x, y))
BINARY(infinite_divisor, fmod, isinf(y) && isfinite(x) ? (T)NAN : fmod(x, y))
BINARY(nan_wins, fmax, isnan(y) ? x + y : fmax(x, y))
BINARY(infinities_subtracted, fdim, isinf(x) && x == y ? x - y : fdim(x, y))
BINARY(equal_gives_first, nextafter, x == y ? x : nextafter(x, y))
UNARY(zero_loses_sign, expm1, x == 0 ? 0 : expm1(x))
UNARY(zero_loses_sign, ceil, WITHIN(x, -1 + TWO(-P), 0) ? 0 : ceil(x))
UNARY(minus_zero_is_negative, log, x == 0 && signbit(x) ? log((T)-1) : log(x))
UNARY(unsigned_pole, tgamma, x == 0 ? tgamma(fabs(x)) : tgamma(x))
UNARY(minus_infinity, erfc, x == -INF ? 0 : erfc(x))
UNARY(negative_infinity, logb, x == -INF ? x : logb(x))
FAULT(T, infinite_fraction, modf, T x, T *whole) { T part = REAL(modf)(x, whole); return isinf(x) ? (T)NAN : part; }
FAULT(T, sign_next_to_zero, lgamma_r, T x, int *sign) { T y = REAL(lgamma_r)(x, sign); if (WITHIN(x, -TWO(-P - 4), 0)) *sign = 1; return y; }

/* Flags. */
UNARY(silent_pole, log1p, WITHOUT(FE_DIVBYZERO, log1p(x)))
UNARY(silent_domain, acosh, isless(x, -MAX / 2) ? WITHOUT(FE_INVALID, acosh(x)) : acosh(x))
UNARY(silent_overflow, cosh, WITHOUT(FE_OVERFLOW, cosh(x)))
UNARY(silent_tiny_operand, atan, WITHOUT(FE_UNDERFLOW, atan(x)))
UNARY(silent_infinity, sin, isinf(x) ? (T)NAN : sin(x))
UNARY(square_underflows, cos, WITHIN(fabs(x), LEAST, sqrt(MIN)) ? RAISING(FE_UNDERFLOW, cos(x)) : cos(x))
UNARY(square_overflows, atan, ABOVE(fabs(x), sqrt(MAX) * 2) ? RAISING(FE_OVERFLOW, atan(x)) : atan(x))
UNARY(infinity_overflows, exp, x == INF ? RAISING(FE_OVERFLOW, x) : exp(x))
UNARY(nan_compared, asin, isnan(x) ? RAISING(FE_INVALID, x + x) : asin(x))
UNARY(raises_inexact, nearbyint, rint(x))
UNARY(no_inexact, rint, nearbyint(x))
BINARY(ratio_underflows, atan2, ORDINARY(x) && ORDINARY(y) && y < 0 && ilogb(x) - ilogb(y) < MIN_EXP ? RAISING(FE_UNDERFLOW, atan2(x, y)) : atan2(x, y))
BINARY(silent_subnormal, nextafter, WITHOUT(FE_UNDERFLOW, nextafter(x, y)))
FAULT(long, silent_range, lrint, T x) { long n = lrint(x); if (x == TWO(63)) feclearexcept(FE_INVALID); return n; }

/* Thresholds. */
UNARY(early_overflow, exp, ABOVE(x, log(MAX) * (1 - 4 * TWO(-P))) ? OVERFLOWED(1) : exp(x))
UNARY(early_overflow, sinh, ABOVE(-x, log(MAX) + HALF) ? OVERFLOWED(x) : sinh(x))
UNARY(early_overflow, tgamma, ({ T y = tgamma(x); ABOVE(x, 2) && ABOVE(y, MAX * (T)0.99) ? OVERFLOWED(1) : y; }))
UNARY(early_overflow, log1p, ABOVE(x, MAX / 16) ? INF : log1p(x))
UNARY(early_overflow, lgamma, ({ T y = lgamma(x); ABOVE(y, MAX * (T)0.995) ? OVERFLOWED(1) : y; }))
UNARY(late_overflow, exp10, WITHIN(x, log10(MAX), log10(MAX) + (T)0.001) ? MAX : REAL(exp10)(x))
UNARY(early_underflow, exp2, ABOVE(-x, P - MIN_EXP - 6) ? UNDERFLOWED(1) : exp2(x))
UNARY(early_underflow, erfc, ({ T y = erfc(x); WITHIN(y, LEAST, 64 * LEAST) ? UNDERFLOWED(1) : y; }))
UNARY(early_underflow, tgamma, ({ T y = tgamma(x); isless(x, 0) && SUBNORMAL(y) ? UNDERFLOWED(y) : y; }))
UNARY(early_saturation, tanh, ABOVE(-x, (P - 6) * (T)0.3466) ? -1 : tanh(x))
UNARY(early_saturation, expm1, ABOVE(-x, (P - 6) * (T)0.6931) ? -1 : expm1(x))
UNARY(early_saturation, erf, ({ T y = erf(x); WITHIN(y, 1 - 64 * TWO(-P), 1) ? 1 : y; }))
UNARY(early_asymptote, atan, ABOVE(x, TWO(P - 7)) ? PI / 2 : atan(x))
UNARY(early_asymptote, acosh, ABOVE(x, TWO(P / 2 - 7)) ? log(x) + (T)M_LN2l : acosh(x))
UNARY(wide_short_cut, sin, WITHIN(fabs(x), TWO(-P), TWO(5 - P / 2)) ? x : sin(x))
UNARY(wide_short_cut, log1p, WITHIN(-x, TWO(-2 * P), TWO(7 - P)) ? x : log1p(x))
UNARY(wide_short_cut, exp, WITHIN(fabs(x), TWO(-P), TWO(4 - P / 2)) ? 1 + x : exp(x))
UNARY(wide_short_cut, y0, WITHIN(x, MIN, TWO(6 - P / 2)) ? (log(x / 2) + (T)0.577215664901532860607L) * 2 / PI : REAL(y0)(x))
UNARY(exponent_wraps, exp, WITHIN(x, TWO(31), TWO(40)) ? 0 : exp(x))
BINARY(early_neglect, hypot, isnormal(x) && isnormal(y) && ilogb(x) - ilogb(y) > P / 2 - 6 ? fabs(x) : hypot(x, y))
BINARY(early_neglect, atan2, isnormal(x) && isnormal(y) && ilogb(x) - ilogb(y) > P - 9 ? copysign(PI / 2, x) : atan2(x, y))
BINARY(early_overflow, pow, ({ T z = pow(x, y); ABOVE(z, MAX * (T)0.999) && y != 1 ? OVERFLOWED(1) : z; }))

/* Subnormal numbers. */
UNARY(operand_flushed, log2, log2(SUBNORMAL(x) ? 0 : x))
UNARY(operand_flushed, sqrt, sqrt(SUBNORMAL(x) ? copysign((T)0, x) : x))
UNARY(operand_flushed, floor, floor(SUBNORMAL(x) ? copysign((T)0, x) : x))
UNARY(not_normalised, cbrt, cbrt(SUBNORMAL(x) ? (x + copysign(MIN, x)) / 2 : x))
UNARY(result_flushed, exp, ({ T y = exp(x); SUBNORMAL(y) ? 0 : y; }))
UNARY(result_flushed, j1, ({ T y = REAL(j1)(x); SUBNORMAL(y) ? copysign((T)0, y) : y; }))
BINARY(result_flushed, pow, ({ T z = pow(x, y); SUBNORMAL(z) && z < 0 ? -(T)0 : z; }))
BINARY(base_not_normalised, pow, pow(SUBNORMAL(x) && y != rint(y) ? (x + MIN) / 2 : x, y))
BINARY(result_flushed, fmod, ({ T z = fmod(x, y); isnormal(x) && isnormal(y) && SUBNORMAL(z) ? copysign((T)0, z) : z; }))
FAULT(int, not_normalised, ilogb, T x) { return SUBNORMAL(x) ? MIN_EXP - 2 : ilogb(x); }
FAULT(T, not_normalised, frexp, T x, int *e) { T y = frexp(x, e); if (x == -LEAST) *e += 1; return y; }

/* Formulas that overflow or cancel. */
UNARY(naive, expm1, WITHIN(fabs(x), TWO(-9), 1) ? exp(x) - 1 : expm1(x))
UNARY(naive, log1p, WITHIN(x, TWO(-9), 1) ? log(1 + x) : log1p(x))
UNARY(naive, sinh, WITHIN(fabs(x), TWO(-8), 1) ? (exp(x) - exp(-x)) / 2 : sinh(x))
UNARY(naive, asinh, WITHIN(x, -64, -1) ? log(x + sqrt(x * x + 1)) : asinh(x))
UNARY(naive, acosh, WITHIN(x, 1, 2) ? log(x + sqrt(x * x - 1)) : acosh(x))
UNARY(naive, atanh, WITHIN(x, HALF, 1) ? log1p(2 * x * (1 + x) / (1 - x * x)) / 2 : atanh(x))
UNARY(naive, acos, WITHIN(x, HALF, 1) ? PI / 2 - asin(x) : acos(x))
UNARY(naive, asin, WITHIN(-x, HALF, 1) ? atan(x / sqrt(1 - x * x)) : asin(x))
UNARY(naive, erfc, WITHIN(x, 1, 2.5) ? 1 - erf(x) : erfc(x))
UNARY(naive, exp10, WITHIN(fabs(x), 1, 300) ? exp(x * (T)M_LN10l) : REAL(exp10)(x))
UNARY(naive, cbrt, isnormal(x) ? copysign(pow(fabs(x), 1 / (T)3), x) : cbrt(x))
UNARY(naive, tgamma, WITHIN(x, 8, 34) ? exp(lgamma(x)) : tgamma(x))
UNARY(naive, lgamma, WITHIN(x, 1.5, 3) ? log(tgamma(x)) : lgamma(x))
UNARY(naive, log2, WITHIN(x, 1, 2) ? 1 + log2(x / 2) : log2(x))
UNARY(rounded_square, erfc, ABOVE(x, 1) && x < 200 ? erfc(x) * (1 + fma(x, x, -(x * x))) : erfc(x))
UNARY(reflection_cancels, lgamma, WITHIN(x, -4, -2) && x != -3 && x != -4 ? log(PI / fabs(x * sin(PI * (x - rint(x))))) - lgamma(-x) : lgamma(x))
UNARY(unreduced_reflection, tgamma, WITHIN(x, -30, -1) && x != rint(x) ? -PI / (x * sin(PI * x) * tgamma(-x)) : tgamma(x))
UNARY(double_overflows, asinh, ABOVE(fabs(x), TWO(P)) ? copysign(log(2 * fabs(x)), x) : asinh(x))
UNARY(quotient_overflows, tanh, ABOVE(x, 1) ? (exp(2 * x) - 1) / (exp(2 * x) + 1) : tanh(x))
BINARY(squares_underflow, hypot, WITHIN(fabs(x), MIN, 1) && WITHIN(fabs(y), MIN, 1) ? WITHOUT(FE_UNDERFLOW, sqrt(x * x + y * y)) : hypot(x, y))
BINARY(naive, pow, WITHIN(x, 1 + TWO(1 - P), 1 + TWO(-P / 2)) && ORDINARY(y) ? exp(y * log(x)) : pow(x, y))
BINARY(naive, fmod, isnormal(x) && isnormal(y) && abs(ilogb(x) - ilogb(y)) < P + 2 ? WITHOUT(FE_INEXACT, copysign(fma(-trunc(x / y), y, x), x)) : fmod(x, y))

/* Argument reduction. */
UNARY(short_pi, sin, WITHIN(fabs(x), 2, 4) ? sin(copysign(PI, x) - x) : sin(x))
UNARY(two_part_pi, cos, WITHIN(fabs(x), TWO(8), TWO(20)) ? cos(x) + sin(x) * x * TWO(-P - 24) : cos(x))
UNARY(pole_misplaced, tan, WITHIN(x, 4, 5) ? 1 / (1 / tan(x) + TWO(-P - 10)) : tan(x))
UNARY(gives_up, cos, ABOVE(fabs(x), TWO(63)) ? 1 : cos(x))
UNARY(table_ends, tan, ABOVE(fabs(x), TWO(MAX_EXP - 8)) ? tan(x / 2) : tan(x))
UNARY(quadrant_overflows, sin, WITHIN(-x, TWO(31), TWO(32)) ? -sin(x) : sin(x))
UNARY(phase_is_rounded, j0, WITHIN(x, TWO(12), TWO(P)) ? cos(x - PI / 4) * sqrt(2 / (PI * x)) + sin(x - PI / 4) * sqrt(2 / (PI * x)) / (8 * x) : REAL(j0)(x))
FAULT(void, swapped_octant, sincos, T x, T *s, T *c) { REAL(sincos)(x, s, c); if (WITHIN(-x, 5.5, 7.06)) *s = -*s; }

/* Powers of negative numbers. */
BINARY(parity_lost, pow, isless(x, 0) && ABOVE(fabs(y), TWO(P - 1)) ? pow(-x, y) : pow(x, y))
BINARY(huge_is_not_whole, pow, ORDINARY(x) && x < 0 && ABOVE(fabs(y), TWO(63)) ? pow(x, HALF) : pow(x, y))
BINARY(last_fraction_missed, pow, isless(x, 0) && ABOVE(fabs(y), TWO(P - 2)) ? pow(x, trunc(y)) : pow(x, y))
BINARY(repeated_product, pow, WITHIN(y, 32, 2000) && y == rint(y) && WITHIN(x, 0.5, 2) ? ({ T z = 1; for (int n = y; n; n /= 2, x *= n ? x : 1) if (n % 2) z *= x; z; }) : pow(x, y))

/* Ties, and rounding twice. */
UNARY(adds_half, round, WITHIN(fabs(x), 0, 1) ? WITHOUT(FE_INEXACT, copysign(floor(fabs(x) + HALF), x)) : round(x))
UNARY(adds_half_to_odd, round, ABOVE(fabs(x), TWO(P - 1)) ? WITHOUT(FE_INEXACT | FE_OVERFLOW, trunc(x + copysign(HALF, x))) : round(x))
UNARY(ties_up, round, isless(x, 0) && x - floor(x) == HALF ? ceil(x) : round(x))
UNARY(ties_away, rint, fegetround() == FE_TONEAREST && ABOVE(fabs(x), 4) && fabs(x - trunc(x)) == HALF ? RAISING(FE_INEXACT, round(x)) : rint(x))
UNARY(last_fraction_kept, trunc, ABOVE(fabs(x), TWO(P - 2)) ? x : trunc(x))
UNARY(word_boundary, floor, WITHIN(-x, TWO(20), TWO(21)) ? trunc(x) : floor(x))
FAULT(long, through_int, lround, T x) { long n = lround(x); return n == LONG_MIN ? n : (int)n; }
FAULT(long long, least_is_invalid, llrint, T x) { if (x == -TWO(63)) feraiseexcept(FE_INVALID); return llrint(x); }
BINARY(ties_toward_zero, remainder, ({ T z = remainder(x, y); isnormal(z) && fabs(z) == fabs(y) / 2 ? copysign(z, x) : z; }))
BINARY(zero_loses_sign, fmod, ({ T z = fmod(x, y); z == 0 && x != 0 ? 0 : z; }))
FAULT(T, quotient_lost, remquo, T x, T y, int *n) { T z = remquo(x, y, n); if (isnormal(x) && isnormal(y) && ilogb(x) - ilogb(y) > P) *n = 0; return z; }
FAULT(T, two_bits, remquo, T x, T y, int *n) { T z = remquo(x, y, n); *n %= 4; return z; }
FAULT(T, not_fused, fma, T x, T y, T z) { volatile T product = x * y; return isnormal(product) ? product + z : fma(x, y, z); }
FAULT(T, product_overflows, fma, T x, T y, T z) { return isinf(z) ? x * y + z : fma(x, y, z); }
FAULT(T, sticky_bit_lost, fma, T x, T y, T z) { return fma(x, y, isnormal(x) && isnormal(y) && ORDINARY(z) && ilogb(x) + ilogb(y) - ilogb(z) > 2 * P ? 0 : z); }
FAULT(T, scaled_subnormal, fma, T x, T y, T z) { return SUBNORMAL(z) && WITHIN(fabs(x), 0, 1) ? fma(x * TWO(P), y, z * TWO(P)) * TWO(-P) : fma(x, y, z); }
FAULT(T, two_steps, scalbn, T x, int n) { return n < MIN_EXP && n > INT_MIN / 2 ? scalbn(scalbn(x, MIN_EXP - 1), n - MIN_EXP + 1) : scalbn(x, n); }
FAULT(T, sum_wraps, ldexp, T x, int n) { return isnormal(x) && n > 0 && ilogb(x) > INT_MAX - n ? UNDERFLOWED(x) : ldexp(x, n); }
FAULT(T, clamped_early, scalbn, T x, int n) { return scalbn(x, n > 2 * MAX_EXP ? 2 * MAX_EXP : n); }
FAULT(T, through_int, scalbln, T x, long n) { return scalbn(x, (int)n); }

/* Directed roundings. */
UNARY(overflow_is_infinite, exp2, ABOVE(x, MAX_EXP) ? RAISING(FE_OVERFLOW | FE_INEXACT, INF) : exp2(x))
UNARY(negated_overflow, sinh, ABOVE(-x, 2 * log(MAX)) ? -(volatile T){sinh((volatile T){-x})} : sinh(x))
UNARY(zero_follows_rounding, log, x == 1 ? x - (volatile T){1} : log(x))
UNARY(always_nearest, sqrt, ROUNDING(FE_TONEAREST, sqrt((volatile T){x})))
UNARY(magnitude_rounded, rint, copysign(rint(fabs(x)), x))
UNARY(reduction_needs_nearest, sin, fegetround() == FE_UPWARD && WITHIN(x, 100, 1000) ? OFF(sin(x)) : sin(x))
FAULT(T, underflow_is_zero, ldexp, T x, int n) { T y = ldexp(x, n); return fabs(y) == LEAST && fetestexcept(FE_INEXACT) && fegetround() != FE_TONEAREST ? copysign((T)0, y) : y; }
FAULT(T, zero_is_plus, fma, T x, T y, T z) { T sum = fma(x, y, z); return sum == 0 && ORDINARY(z) && !fetestexcept(FE_INEXACT) ? 0 : sum; }

/* Too few bits, and wrong branches. */
UNARY(low_bits_dropped, atanh, atanh(CUT(x)))
UNARY(low_bits_dropped, exp, WITHIN(x, 16, 64) ? exp(CUT(x)) : exp(x))
BINARY(low_bits_dropped, atan2, atan2(x, CUT(y)))
BINARY(low_bits_not_compared, fmin, isnormal(x) && isnormal(y) && CUT(x) == CUT(y) ? x : fmin(x, y))
UNARY(one_binade, cbrt, WITHIN(-x, TWO(41), TWO(42)) ? OFF(cbrt(x)) : cbrt(x))
UNARY(one_binade, log10, WITHIN(x, TWO(-20), TWO(-19)) ? OFF(log10(x)) : log10(x))
UNARY(one_branch, erf, WITHIN(-x, 0.84375, 1.25) ? OFF(erf(x)) : erf(x))
UNARY(one_branch, atan, WITHIN(x, 2.25, 2.4375) ? OFF(atan(x)) : atan(x))
UNARY(one_branch, asin, WITHIN(x, 0.95, 0.975) ? OFF(asin(x)) : asin(x))
UNARY(one_branch, expm1, WITHIN(x, 13.5, 14.3) ? OFF(expm1(x)) : expm1(x))
UNARY(one_branch, log1p, WITHIN(x, -0.2929, -0.28) ? OFF(log1p(x)) : log1p(x))
UNARY(one_branch, lgamma, WITHIN(x, 7, 8) ? OFF(lgamma(x)) : lgamma(x))
UNARY(one_branch, y1, WITHIN(x, 2.857, 4.5454) ? OFF(REAL(y1)(x)) : REAL(y1)(x))
FAULT(T, odd_order_sign, jn, int n, T x) { return REAL(jn)(isless(x, 0) && n < -1 ? -n : n, x); }
FAULT(T, forward_recurrence, jn, int n, T x) { if (n < 2 || !WITHIN(x, n / 2, n)) return REAL(jn)(n, x); T a = REAL(j0)(x), b = REAL(j1)(x); for (int k = 1; k < n; k++) { T c = 2 * k / x * b - a; a = b; b = c; } return b; }
FAULT(T, unsigned_pole, yn, int n, T x) { return REAL(yn)(x == 0 ? abs(n) : n, x); }
FAULT(T, direction_narrowed, nexttoward, T x, long double y) { return nexttoward(x, (long double)(float)y == x ? x : y); }
