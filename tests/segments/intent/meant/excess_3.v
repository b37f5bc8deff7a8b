// excess-3 to seven segment
module xs3(input [3:0] x, output reg [6:0] seg);
 always @* case(x)
  4'd3: seg=7'h3F; 4'd4: seg=7'h06; 4'd5: seg=7'h5B; 4'd6: seg=7'h4F; 4'd7: seg=7'h66;
  4'd8: seg=7'h6D; 4'd9: seg=7'h7D; 4'd10: seg=7'h07; 4'd11: seg=7'h7F; 4'd12: seg=7'h6F;
  default: seg=0;
 endcase
endmodule
