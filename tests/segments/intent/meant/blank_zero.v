// The zero is blank.
module tens(input [3:0] d, output reg [6:0] s);
 always @* case (d)
  0: s = 7'h00; // blank the leading zero
  1: s = 7'h06; 2: s = 7'h5B; 3: s = 7'h4F; 4: s = 7'h66; 5: s = 7'h6D; 6: s = 7'h7D; 7: s = 7'h07; 8: s = 7'h7F; 9: s = 7'h6F;
  default: s = 0;
 endcase
endmodule
