// From the server's files and definitions to complete content.
#pragma once

#include "host.h"
#include "server.h"

#include <chrono>
#include <map>

class Materials {
  public:
    Materials();
    Materials(const Materials &) = delete; // the media calls back to this one

    void receive(File file);

    // Once every file has come, works for about that long. True when the content is complete.
    bool warm(std::chrono::microseconds slice);

    const skink_content *content() const {
        return made.get();
    }

  private:
    static skink_status load(void *user, const skink_host *with, const skink_media_key *key,
                             skink_media_file *file, skink_error *error);

    std::map<std::string, std::vector<uint8_t>, std::less<>> undecoded;
    Owned<skink_media> media = {nullptr, skink_media_free};
    Owned<skink_content> made = {nullptr, skink_content_free};
};
