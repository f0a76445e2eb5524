#include "cli/commands.h"
#include "formats/json.h"
#include "gate/result.h"

#include <stdio.h>
#include <stdlib.h>

static const flag own_flags[] = {
    {"json", NULL, "print the list as JSON"},
    {NULL},
};

static void print_as_json(const device_list *devices, size_t chosen) {
    cJSON *document = or_exit(cJSON_CreateObject());
    cJSON *list = cJSON_AddArrayToObject(document, "devices");
    for (size_t i = 0; i < devices->count; i++) {
        cJSON *entry = device_json(&devices->items[i]);
        cJSON_AddBoolToObject(entry, "default", i == chosen);
        if (devices->items[i].lacks) {
            cJSON_AddStringToObject(entry, "lacks", devices->items[i].lacks);
        }
        cJSON_AddItemToArray(list, entry);
    }
    json_print(document);
    cJSON_Delete(document);
}

static void print_as_text(const device_list *devices, size_t chosen) {
    for (size_t i = 0; i < devices->count; i++) {
        const device_info *info = &devices->items[i];
        printf("%s  %s, driver %s%s%s%s\n", info->is_cpu ? "cpu" : "gpu", info->name, info->driver,
               i == chosen ? " (default)" : "", info->lacks ? ": lacks " : "",
               info->lacks ? info->lacks : "");
    }
}

static bool show_devices(const arguments *args, failure *why) {
    device_list devices = {0};
    size_t chosen = SIZE_MAX;
    bool ok = list_devices(&devices, why) && choose_device(&devices, NULL, &chosen, why);
    (flag_value(args, "json") ? print_as_json : print_as_text)(&devices, chosen);
    free(devices.items);
    return ok;
}

const command devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "List the Vulkan devices, and which is the default.",
    .flag_lists = {own_flags},
    .run = show_devices,
};
