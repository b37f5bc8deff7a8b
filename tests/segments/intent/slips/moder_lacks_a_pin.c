// PA6, which is g, is never made an output.
#include "stm32f4xx.h"
const uint8_t T[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
int main(void){RCC->AHB1ENR|=1;GPIOA->MODER|=0x555;while(1)for(int d=0;d<10;d++){GPIOA->BSRR=(0x7F<<16)|T[d];for(volatile int i=0;i<500000;i++);}}
