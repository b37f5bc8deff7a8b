// The button is on the pin of g.
const int pines[7] = {2,3,4,5,6,7,8};
const int boton = 8;
byte numeros[10][7] = {
  {1,1,1,1,1,1,0},
  {0,1,1,0,0,0,0},
  {1,1,0,1,1,0,1},
  {1,1,1,1,0,0,1},
  {0,1,1,0,0,1,1},
  {1,0,1,1,0,1,1},
  {1,0,1,1,1,1,1},
  {1,1,1,0,0,0,0},
  {1,1,1,1,1,1,1},
  {1,1,1,1,0,1,1}
};
void setup() {
  for (int i = 0; i < 7; i++) pinMode(pines[i], OUTPUT);
  pinMode(boton, INPUT_PULLUP);
  randomSeed(analogRead(A0));
}
void mostrar(int n) {
  for (int i = 0; i < 7; i++) digitalWrite(pines[i], numeros[n][i]);
}
void loop() {
  if (digitalRead(boton) == LOW) {
    int cara = random(1, 7);
    mostrar(cara);
    delay(500);
  }
}
