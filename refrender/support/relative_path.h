// A path as another folder would name it.
#ifndef SUPPORT_RELATIVE_PATH_H
#define SUPPORT_RELATIVE_PATH_H

// It keeps any links in `path`, since a file's neighbours are found from where it seems to lie.
// Release it with free().
char *path_from(const char *folder, const char *path);

#endif
