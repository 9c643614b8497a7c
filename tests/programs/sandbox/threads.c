// Right, if it may have a temporary file. First two threads take turns, so that both wait if one is left stopped.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>

static sem_t turns[2];

static void *play(void *argument) {
    int side = argument != NULL;
    for (int round = 0; round < 2000; round++) {
        sem_post(&turns[1 - side]);
        sem_wait(&turns[side]);
    }
    return NULL;
}

int main(void) {
    pthread_t other;
    sem_init(&turns[0], 0, 0);
    sem_init(&turns[1], 0, 0);
    pthread_create(&other, NULL, play, turns);
    play(NULL);
    pthread_join(other, NULL);
    puts(tmpfile() ? "done" : "none");
}
