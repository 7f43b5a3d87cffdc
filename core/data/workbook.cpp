#include "data/workbook.hpp"

#include "base/wording.hpp"
#include "data/spelling.hpp"
#include "data/zip.hpp"

namespace restrata {
namespace {

void refuse_other_archives(const Zip& zip) {
    if (zip.has("xl/workbook.xml")) return;
    const auto refuse = [&](std::string_view part, std::string_view what, std::string_view remedy) {
        if (part.empty() || zip.has(part))
            throw Refusal("other_format", text("This is {}. {}", what, remedy));
    };
    constexpr std::string_view save_again = "Open it and save it as an Excel Workbook (.xlsx).";
    refuse("xl/workbook.bin", "a binary Excel workbook (.xlsb)", save_again);
    refuse("content.xml", "an OpenDocument file (.ods)", save_again);
    refuse("Index/Document.iwa", "a Numbers file", "In Numbers, export it to Excel.");
    refuse("word/document.xml", "a Word document", "Copy its table and paste it here.");
    refuse("", "a zip archive", "Unpack it, and use the data file inside.");
}

/// Whether a number format shows a date, and not just a time of day: "dd/mm/yyyy", "mmm".
bool shows_date(std::string_view format) {
    std::string letters;
    for (size_t place = 0; place < format.size(); ++place) {
        const char letter = format[place];
        if (letter == '"' || letter == '[')
            place = std::min(format.find(letter == '"' ? '"' : ']', place + 1), format.size());
        else if (letter == '\\' || letter == '_' || letter == '*')
            ++place;
        else
            letters += letter;
    }
    letters = lower_case(letters);
    return letters.contains("dd") || letters.contains("yy") || letters.contains("mmm") ||
           (letters.contains('d') && letters.contains('m'));
}

std::vector<bool> date_styles(const std::string& xml) {
    std::map<double, bool> formats;
    std::vector<bool> is_date;
    for (XmlTags tags(xml); tags.next();) {
        const auto format = [&] { return parse_number(tags.attribute("numFmtId")).value_or(0); };
        if (tags.name() == "numFmt") formats[format()] = shows_date(unescaped(tags.attribute("formatCode")));
        if (tags.name() != "cellXfs" || tags.is_empty()) continue;
        while (tags.next("cellXfs")) {
            if (tags.name() != "xf") continue;
            // The built-in dates; those from 27 on are East Asian.
            const double id = format();
            const bool is_built_in = (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) ||
                                     id == 36 || (id >= 50 && id <= 58);
            is_date.push_back(formats.contains(id) ? formats[id] : is_built_in);
        }
        break;
    }
    return is_date;
}

Texts shared_strings(const std::string& xml) {
    Texts strings;
    for (XmlTags tags(xml); tags.next();) {
        if (tags.name() == "si") strings.push_back(rich_text(tags));
    }
    return strings;
}

struct SheetPart {
    std::string name;
    std::string path;
};

struct Workbook {
    SheetContext context;
    std::vector<SheetPart> sheets;
};

Workbook open_workbook(Zip& zip) {
    Workbook book;
    std::map<std::string_view, std::string> paths;
    const std::string relationships = zip.read("xl/_rels/workbook.xml.rels");
    for (XmlTags tags(relationships); tags.next();) {
        const std::string target = unescaped(tags.attribute("Target"));
        const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
        const std::string_view type = tags.attribute("Type");
        if (type.ends_with("/worksheet")) paths[tags.attribute("Id")] = path;
        if (type.ends_with("/sharedStrings")) book.context.strings = shared_strings(zip.read(path));
        if (type.ends_with("/styles")) book.context.is_date_style = date_styles(zip.read(path));
    }
    // Of a sheet that holds nothing, the part is small.
    constexpr uint64_t surely_filled = 1e5;
    const std::string contents = zip.read("xl/workbook.xml");
    for (XmlTags tags(contents); tags.next();) {
        if (yes_or_no(tags.attribute("date1904")) == true) book.context.counts_from_1904 = true;
        if (tags.name() != "sheet") continue;
        const std::string& path = paths[tags.attribute("id")];
        if (zip.size(path) > surely_filled || !sheet_text(zip.read(path), book.context).text.empty())
            book.sheets.push_back({unescaped(tags.attribute("name")), path});
    }
    if (book.sheets.empty()) throw Refusal("no_rows", "Every sheet of the workbook is empty.");
    return book;
}

const SheetPart& wanted_sheet(const std::vector<SheetPart>& sheets, std::string_view wanted) {
    std::vector<Answer> answers;
    for (const SheetPart& sheet : sheets) {
        if (folded(sheet.name) == folded(wanted)) return sheet;
        answers.push_back({sheet.name, "sheet", sheet.name});
    }
    const double place = parse_number(wanted).value_or(0);
    if (place >= 1 && place <= sheets.size()) return sheets[static_cast<size_t>(place) - 1];
    throw Refusal("unknown_sheet", text("The workbook has no sheet {} with data.", in_quotes(wanted)),
                  "sheet", answers);
}

}  // namespace

Sheet read_workbook(std::string_view bytes, std::string_view wanted) {
    Zip zip(bytes);
    refuse_other_archives(zip);
    const auto [context, sheets] = open_workbook(zip);
    Sheet chosen;
    for (const SheetPart& sheet : wanted.empty() ? sheets : std::vector{wanted_sheet(sheets, wanted)}) {
        SheetText content = sheet_text(zip.read(sheet.path), context);
        const bool is_table = content.table_rows > 1;
        if (is_table || chosen.content.text.empty()) chosen = {sheet.name, std::move(content)};
        if (is_table) break;
    }
    for (const SheetPart& sheet : sheets) chosen.all_names.push_back(sheet.name);
    return chosen;
}

}  // namespace restrata
