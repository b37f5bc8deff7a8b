// The 7 has the label 17.
#define A 2
#define B 3
#define C 4
#define D 5
#define E 6
#define F_ 7
#define G 8
int contador = 0;
void display(int a, int b, int c, int d, int e, int f, int g) {
  digitalWrite(A, a);
  digitalWrite(B, b);
  digitalWrite(C, c);
  digitalWrite(D, d);
  digitalWrite(E, e);
  digitalWrite(F_, f);
  digitalWrite(G, g);
}
void setup() { for (int i = 2; i <= 8; i++) pinMode(i, OUTPUT); pinMode(9, INPUT); pinMode(10, INPUT); }
void loop() {
  if (digitalRead(9) == HIGH) { contador++; delay(200); }
  if (digitalRead(10) == HIGH) { contador--; delay(200); }
  if (contador > 9) contador = 0;
  if (contador < 0) contador = 9;
  switch (contador) {
    case 0: display(1, 1, 1, 1, 1, 1, 0); break;
    case 1: display(0, 1, 1, 0, 0, 0, 0); break;
    case 2: display(1, 1, 0, 1, 1, 0, 1); break;
    case 3: display(1, 1, 1, 1, 0, 0, 1); break;
    case 4: display(0, 1, 1, 0, 0, 1, 1); break;
    case 5: display(1, 0, 1, 1, 0, 1, 1); break;
    case 6: display(1, 0, 1, 1, 1, 1, 1); break;
    case 17: display(1, 1, 1, 0, 0, 0, 0); break;
    case 8: display(1, 1, 1, 1, 1, 1, 1); break;
    case 9: display(1, 1, 1, 1, 0, 1, 1); break;
  }
}
