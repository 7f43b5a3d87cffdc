#include "data/xml_tags.hpp"

#include <charconv>
#include <map>

#include "data/byte_reader.hpp"

namespace restrata {
namespace {

std::string utf8_letter(uint32_t code) {
    if (code < 0x80) return {static_cast<char>(code)};
    const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    std::string bytes{static_cast<char>(0xff80 >> more | code >> 6 * more)};
    for (int left = more - 1; left >= 0; --left) bytes += static_cast<char>(0x80 | (code >> 6 * left & 0x3f));
    return bytes;
}

std::string entity_text(std::string_view name) {
    static const std::map<std::string_view, char> named{
        {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
    if (named.contains(name)) return {named.at(name)};
    if (!name.starts_with('#')) throw damaged_file();
    const bool is_hexadecimal = name.starts_with("#x");
    uint32_t code = 0;
    std::from_chars(name.data() + (is_hexadecimal ? 2 : 1), name.data() + name.size(), code,
                    is_hexadecimal ? 16 : 10);
    return utf8_letter(code);
}

/// Most pieces are a few bytes long, and for those a loop is quicker than the library's search.
size_t place_of(std::string_view text, char letter) {
    size_t place = 0;
    while (place < text.size() && text[place] != letter) ++place;
    return place;
}

}  // namespace

bool XmlTags::next(std::string_view parent) {
    while (true) {
        xml_.remove_prefix(place_of(xml_, '<'));
        if (xml_.size() < 2) {
            if (!parent.empty()) throw damaged_file();
            return false;
        }
        xml_.remove_prefix(1);
        if (xml_.front() == '/') {
            xml_.remove_prefix(1);
            if (take_name() == parent) return false;
        } else if (xml_.front() == '!' || xml_.front() == '?') {
            take_until(xml_.starts_with("!--") ? "-->" : xml_.starts_with("![") ? "]]>" : ">");
        } else {
            read_tag();
            return true;
        }
    }
}

std::string_view XmlTags::attribute(std::string_view name) const {
    for (const auto& [key, value] : attributes_) {
        if (key == name) return value;
    }
    return {};
}

std::string_view XmlTags::text() {
    if (is_empty_) return {};
    const auto take_piece = [&] {
        const std::string_view piece = xml_.substr(0, place_of(xml_, '<'));
        xml_.remove_prefix(piece.size());
        return piece;
    };
    const std::string_view first = take_piece();
    if (place_of(first, '&') == first.size() && !xml_.starts_with("<!")) return first;
    unescaped_ = unescaped(first);
    while (xml_.starts_with("<![CDATA[")) {
        unescaped_ += take_until("]]>").substr(9);
        unescaped_ += unescaped(take_piece());
    }
    return unescaped_;
}

void XmlTags::read_tag() {
    name_ = take_name();
    attributes_.clear();
    is_empty_ = false;
    for (std::string_view key; !xml_.empty();) {
        const char letter = xml_.front();
        if (static_cast<unsigned char>(letter) > ' ' && letter != '>' && letter != '/' && letter != '=' &&
            letter != '"' && letter != '\'') {
            key = take_name();
            continue;
        }
        xml_.remove_prefix(1);
        if (letter == '>') return;
        is_empty_ = letter == '/';
        if (letter != '"' && letter != '\'') continue;
        const size_t end = place_of(xml_, letter);
        attributes_.emplace_back(key, xml_.substr(0, end));
        xml_.remove_prefix(std::min(end + 1, xml_.size()));
    }
    throw damaged_file();
}

std::string_view XmlTags::take_name() {
    size_t start = 0;
    size_t end = 0;
    for (; end < xml_.size(); ++end) {
        const auto letter = static_cast<unsigned char>(xml_[end]);
        if (letter <= ' ' || letter == '>' || letter == '/' || letter == '=') break;
        if (letter == ':') start = end + 1;
    }
    const std::string_view name = xml_.substr(start, end - start);
    xml_.remove_prefix(end);
    return name;
}

std::string_view XmlTags::take_until(std::string_view mark) {
    const size_t end = xml_.find(mark);
    if (end == std::string_view::npos) throw damaged_file();
    const std::string_view taken = xml_.substr(0, end);
    xml_.remove_prefix(end + mark.size());
    return taken;
}

std::string unescaped(std::string_view xml) {
    std::string plain;
    for (size_t start = 0; (start = xml.find('&')) != std::string_view::npos;) {
        const size_t end = xml.find(';', start);
        if (end == std::string_view::npos) throw damaged_file();
        plain.append(xml.substr(0, start)).append(entity_text(xml.substr(start + 1, end - start - 1)));
        xml.remove_prefix(end + 1);
    }
    return plain.append(xml);
}

}  // namespace restrata
