-- The input has a sign.
library ieee; use ieee.std_logic_1164.all;
-- valor absoluto de un numero en complemento a 2
entity abs7 is port (x : in std_logic_vector(3 downto 0); seg : out std_logic_vector(6 downto 0); signo : out std_logic); end;
architecture a of abs7 is begin
 signo <= x(3);
 with x select seg <=
  "0111111" when "0000", "0000110" when "0001", "1011011" when "0010", "1001111" when "0011",
  "1100110" when "0100", "1101101" when "0101", "1111101" when "0110", "0000111" when "0111",
  "1111111" when "1000",
  "0000111" when "1001",
  "1111101" when "1010", "1101101" when "1011", "1100110" when "1100", "1001111" when "1101", "1011011" when "1110", "0000110" when others;
end;
