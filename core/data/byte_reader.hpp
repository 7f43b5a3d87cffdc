#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "base/refusal.hpp"

namespace restrata {

inline Refusal damaged_file() {
    return {"damaged_file", "The file is damaged or cut short. Save or copy it again."};
}

/// Reads a binary file from the front, and refuses to go past its end. Sizes are of 64 bits in Wasm too,
/// so that no product of a file's claims can wrap around.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, bool is_big_endian = false)
        : rest(bytes), is_big_endian(is_big_endian) {}

    std::string_view bytes(uint64_t count) {
        if (count > rest.size()) throw damaged_file();
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(count);
        return taken;
    }

    /// A field of this size whose text ends at a NUL, if it has one.
    std::string_view field(uint64_t size) {
        const std::string_view all = bytes(size);
        return all.substr(0, all.find('\0'));
    }

    /// A reader for the next bytes.
    ByteReader part(uint64_t count) { return ByteReader(bytes(count), is_big_endian); }

    template <class Number>
    Number number() {
        std::array<char, sizeof(Number)> raw{};
        bytes(raw.size()).copy(raw.data(), raw.size());
        if (is_big_endian) std::ranges::reverse(raw);
        return std::bit_cast<Number>(raw);
    }

    /// An unsigned number of up to eight bytes.
    uint64_t count(int size = 4) {
        uint64_t value = 0;
        const std::string_view raw = bytes(size);
        for (int place = 0; place < size; ++place) {
            value = value << 8 | static_cast<uint8_t>(raw[is_big_endian ? place : size - 1 - place]);
        }
        return value;
    }

    /// Passes these bytes if they come next.
    bool skip(std::string_view expected) {
        const bool found = rest.starts_with(expected);
        if (found) rest.remove_prefix(expected.size());
        return found;
    }

    void expect(std::string_view expected) {
        if (!skip(expected)) throw damaged_file();
    }

    std::string_view rest;
    bool is_big_endian;
};

}  // namespace restrata
