#include "tools/pack/map_draft.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WORDS = 12,
    MAX_DOUBTS = 4,      // rows offered for one texture
    MAX_EXTRA_WORDS = 2, // by which two names may differ and still be offered
    UNLIKE = MAX_EXTRA_WORDS + 2,
};

// Luanti's word, and Minecraft's.
static const char *const synonyms[][2] = {
    {"wood", "planks"}, {"tree", "log"},  {"cobble", "cobblestone"}, {"brick", "bricks"},
    {"steel", "iron"},  {"grey", "gray"}, {"mineral", "ore"},
};

// A name as a set of words, each by its number.
typedef struct phrase {
    size_t words[MAX_WORDS];
    size_t senses[MAX_WORDS]; // the same, with synonyms made one
    size_t count;
} phrase;

typedef struct texture_names {
    const char *file_name;
    phrase whole;
    phrase local; // without its mod's name
} texture_names;

typedef struct draft {
    name_table words;
    name_table blocks;
    phrase *block_phrases;
    size_t *claims; // for each block, the textures that have exactly its words
    LIST(texture_names) textures;
} draft;

static phrase phrase_of(name_table *words, const char *name, size_t length) {
    phrase made = {0};
    char *text = format_text("%.*s", (int)length, name);
    char *rest = NULL;
    for (const char *word = strtok_r(text, "_- ", &rest); word && made.count < MAX_WORDS;
         word = strtok_r(NULL, "_- ", &rest)) {
        made.words[made.count] = name_table_add(words, word);
        for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
            word = strcmp(word, synonyms[i][0]) == 0 ? synonyms[i][1] : word;
        }
        made.senses[made.count++] = name_table_add(words, word);
    }
    free(text);
    return made;
}

static size_t count_shared(const size_t *a, size_t a_count, const size_t *b, size_t b_count) {
    size_t shared = 0;
    bool taken[MAX_WORDS] = {0};
    for (size_t i = 0; i < a_count; i++) {
        for (size_t j = 0; j < b_count; j++) {
            if (!taken[j] && a[i] == b[j]) {
                taken[j] = true;
                shared++;
                break;
            }
        }
    }
    return shared;
}

// 0 for the same words in any order. Where one has all the other's senses, 1 and its extra words.
static size_t distance(const phrase *a, const phrase *b) {
    size_t fewer = a->count < b->count ? a->count : b->count;
    size_t extra = a->count + b->count - 2 * fewer;
    if (fewer == 0 || extra > MAX_EXTRA_WORDS ||
        count_shared(a->senses, a->count, b->senses, b->count) < fewer) {
        return UNLIKE;
    }
    return extra == 0 && count_shared(a->words, a->count, b->words, b->count) == fewer ? 0
                                                                                       : 1 + extra;
}

static size_t distance_to_block(const draft *job, const texture_names *texture, size_t block) {
    size_t whole = distance(&texture->whole, &job->block_phrases[block]);
    size_t local = distance(&texture->local, &job->block_phrases[block]);
    return whole < local ? whole : local;
}

// In a flat folder, only the two best-known prefixes can be told from a word of the name.
static size_t prefix_length(const media_file *file) {
    const char *name = file->name;
    size_t length = file->mod_name ? strlen(file->mod_name) : 0;
    if (length > 0 && strncmp(name, file->mod_name, length) == 0 && name[length] == '_') {
        return length;
    }
    if (strncmp(name, "mcl_", strlen("mcl_")) == 0) {
        return strlen("mcl_") + strcspn(name + strlen("mcl_"), "_.");
    }
    return strncmp(name, "default_", strlen("default_")) == 0 ? strlen("default") : 0;
}

static void add_textures(draft *job, const media_library *game, const media_folder *folder) {
    for (size_t i = 0; i < folder->files.count; i++) {
        const media_file *file = &folder->files.items[i];
        size_t stem = 0;
        if (skink_kind_of_file(file->name, &stem) == SKINK_IMAGE_ALBEDO &&
            file == media_locate(game, &(skink_media_key){file->name})) {
            size_t prefix = prefix_length(file) < stem ? prefix_length(file) : stem;
            LIST_APPEND(
                &job->textures,
                (texture_names){file->name, phrase_of(&job->words, file->name, stem),
                                phrase_of(&job->words, file->name + prefix, stem - prefix)});
        }
    }
}

static void print_cell(const char *text, FILE *stream) {
    if (strpbrk(text, ",\"")) {
        csv_fwrite(stream, text, strlen(text));
    } else {
        fputs(text, stream);
    }
}

static void print_row(const char *texture, const char *block, bool is_sure, FILE *stream) {
    char *path = format_text("block/%s.png", block);
    if (!strpbrk(texture, "\r\n\033") && !strpbrk(block, "\r\n\033")) {
        fputs(is_sure ? "" : "# ", stream);
        print_cell(texture, stream);
        fputc(',', stream);
        print_cell(path, stream);
        fputc('\n', stream);
    }
    free(path);
}

// Sure only if the texture and the block have the same words, and neither has another such match.
static void print_rows(const draft *job, const texture_names *texture, FILE *stream) {
    size_t counts[UNLIKE + 1] = {0};
    size_t block_count = job->blocks.names.count;
    for (size_t block = 0; block < block_count; block++) {
        counts[distance_to_block(job, texture, block)]++;
    }
    size_t nearest = 0;
    while (nearest < UNLIKE && counts[nearest] == 0) {
        nearest++;
    }
    for (size_t block = 0, shown = 0; nearest < UNLIKE && block < block_count && shown < MAX_DOUBTS;
         block++) {
        if (distance_to_block(job, texture, block) == nearest) {
            bool is_sure = nearest == 0 && counts[0] == 1 && job->claims[block] == 1;
            print_row(texture->file_name, job->blocks.names.items[block], is_sure, stream);
            shown++;
        }
    }
}

void draft_texture_map(const minecraft_pack *pack, const media_library *game, FILE *stream) {
    draft job = {0};
    minecraft_pack_list_blocks(pack, &job.blocks);
    for (size_t i = 0; media_game_files(game, i); i++) {
        add_textures(&job, game, media_game_files(game, i));
    }
    job.block_phrases = allocate(job.blocks.names.count, sizeof *job.block_phrases);
    job.claims = allocate(job.blocks.names.count, sizeof *job.claims);
    for (size_t block = 0; block < job.blocks.names.count; block++) {
        const char *name = job.blocks.names.items[block];
        job.block_phrases[block] = phrase_of(&job.words, name, strlen(name));
        for (size_t i = 0; i < job.textures.count; i++) {
            job.claims[block] += distance_to_block(&job, &job.textures.items[i], block) == 0;
        }
    }
    fputs("game_texture,pack_path\n# Matched by name alone: review every row. A row in doubt "
          "starts with #.\n",
          stream);
    for (size_t i = 0; i < job.textures.count; i++) {
        print_rows(&job, &job.textures.items[i], stream);
    }
    free(job.textures.items);
    free(job.claims);
    free(job.block_phrases);
    name_table_free(&job.blocks);
    name_table_free(&job.words);
}
