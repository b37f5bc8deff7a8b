// Verdict: right. A case label is a constant.
bool known(char ch) {
  byte bits = B0;
  switch (ch) {
    case '0': bits = 0x3f; break;
    case '1': bits = 0x6; break;
    case '2': bits = 0x5b; break;
    case '3': bits = 0x4f; break;
    case '4': bits = 0x66; break;
    case '5': bits = 0x6d; break;
    case '6': bits = 0x7d; break;
    case '7': bits = 0x7; break;
    case '8': bits = 0x7f; break;
    case '9': bits = 0x6f; break;
    case 'A': bits = 0x77; break;
    case 'b': bits = 0x7C; break; case 'o': bits = 0x5C; break; case ' ': bits = B0; break;
    case 'd': bits = 0x5E; break;
    case 'E': bits = 0x79; break;
    case 'C': bits = 0x39; break;
    case 'F': bits = 0x71; break;
    case 'c': bits = 0x58; break;
  }
  return bits != B0 || ch == ' ';
}
