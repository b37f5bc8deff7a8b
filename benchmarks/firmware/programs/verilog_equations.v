// Minimised sums of products. W is the highest bit of the digit.
module bcd_to_segments (
    input  W, X, Y, Z,
    output a, b, c, d, e, f, g
);
  assign a = W | Y | (X & Z) | (~X & ~Z);
  assign b = ~X | (~Y & ~Z) | (Y & Z);
  assign c = X | ~Y | Z;
  assign d = W | (~X & ~Z) | (Y & ~Z) | (~X & Y) | (X & ~Y & Z);
  assign e = (~X & ~Z) | (Y & ~Z);
  assign f = W | (~Y & ~Z) | (X & ~Y) | (X & ~Z);
  assign g = W | (X & ~Y) | (~X & Y) | (Y & ~Z);
endmodule
