// A working directory of a test's own, removed when its process ends.
#ifndef TESTS_SUPPORT_SCRATCH_FOLDER_H
#define TESTS_SUPPORT_SCRATCH_FOLDER_H

void enter_scratch_folder(void);

// Makes the file's folders too. Returns `path`.
const char *put_text(const char *path, const char *text);

// Sends standard error to a file in the scratch folder.
void listen_to_stderr(void);

// All that went there since. Release it with free().
char *heard_on_stderr(void);

#endif
