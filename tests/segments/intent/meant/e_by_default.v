// octal digit; 8 and 9 are errors and show E
module oct(input [3:0] x, output reg [6:0] seg);
 always @* case(x)
  0: seg=7'h3F;
  1: seg=7'h06;
  2: seg=7'h5B;
  3: seg=7'h4F;
  4: seg=7'h66;
  5: seg=7'h6D;
  6: seg=7'h7D;
  7: seg=7'h07;
  default: seg=7'h79;
 endcase
endmodule
