#include "luanti/texture_class.h"

#include "support/memory.h"

#include <pthread.h>

static skink_classifier *classifier; // kept, as it is slow to make

static void make_classifier(void) {
    skink_classifier_create(NULL, NULL, &classifier, NULL);
}

skink_class class_of_texture(const char *name, const skink_node *owner) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_classifier);
    skink_verdict verdict = {.material_class = skink_classify_item(or_exit(classifier), name)};
    if (owner) {
        skink_classify_node(classifier, owner, &verdict);
    }
    return verdict.material_class;
}
