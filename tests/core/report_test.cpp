#include "core/base/text.h"
#include "core/output/table/tables.h"
#include "core/output/text/formats.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

Analysis mixed() {
  Net net;
  TensorId x = net.input({3, 1000});
  for (const char* name : {"b.x/Neg", "a/Neg", "b.y/Exp", "=cmd|\"x\",y"})
    x = net.pointwise(name, {x});
  return net.finish(net.node("a/Mystery", {}, {x}, {}));
}

TEST(Text, NumbersForPeople) {
  EXPECT_EQ(grouped(4089184256), "4,089,184,256");
  EXPECT_EQ(grouped(-100), "-100");
  EXPECT_EQ(si_text(999), "999");
  EXPECT_EQ(si_text(999'600), "1.00 M");
  EXPECT_EQ(bytes_text(1536), "1.50 KiB");
  EXPECT_EQ(time_text(12'345), "12.3 ms");
  EXPECT_EQ(printable("a\x1b[2J\xFFé"), "a\uFFFD[2J\uFFFDé");
}

TEST(Csv, KeepsNamesAsTextAndUnknownAsEmpty) {
  const Analysis analysis = mixed();
  const auto rows = parse_csv(to_csv(node_table(View(analysis))));
  ASSERT_EQ(rows.size(), 5);
  EXPECT_EQ(rows[3].at("name"), "'=cmd|\"x\",y");
  EXPECT_EQ(rows[3].at("flops"), "3000");
  EXPECT_EQ(rows[3].at("output_shapes"), "3x1000");
  EXPECT_EQ(rows[1].at("flops_cumulative_share"), "0.5");
  EXPECT_EQ(rows[4].at("flops"), "");
  EXPECT_EQ(rows[4].at("status"), "lower_bound");
}

TEST(Tables, ModulesComeDepthFirstWithTheirSums) {
  const Analysis analysis = mixed();
  std::vector<std::string> rows;
  for (const CsvRow& row : parse_csv(to_csv(table_by(By::module, View(analysis)))))
    rows.push_back(row.at("module") + " " + row.at("flops") + " " + row.at("status"));
  EXPECT_THAT(
      rows, ElementsAre("b 6000 exact", "b.x 3000 exact", "b.y 3000 exact", "a 3000 lower_bound"));
}

TEST(Tables, OperatorsComeCostliestFirst) {
  const Analysis analysis = mixed();
  const CsvRow first = parse_csv(to_csv(table_by(By::op, View(analysis)))).at(0);
  EXPECT_EQ(first.at("op") + " " + first.at("nodes") + " " + first.at("flops_share"), "Neg 2 0.5");
}

TEST(Tables, SeveralFilesNameTheirRows) {
  const std::vector analyses{mixed(), mixed()};
  const auto rows =
      parse_csv(to_csv(table_by(By::node, std::array{View(analyses[0]), View(analyses[1])})));
  ASSERT_EQ(rows.size(), 10);
  EXPECT_EQ(rows[6].at("file") + " " + rows[6].at("name"), "net.onnx a/Neg");
}

TEST(Reports, PeopleSeeWhatIsUnknown) {
  const Analysis analysis = mixed();
  const std::vector views{View(analysis)};
  EXPECT_THAT(write_report(views, By::node, OutputFormat::table),
              testing::ContainsRegex("Mystery +\\? +0 +\\? +\\?"));
  EXPECT_THAT(write_report(views, By::node, OutputFormat::table), HasSubstr("at least 12,000"));
  EXPECT_THAT(write_report(views, By::node, OutputFormat::markdown), HasSubstr("=cmd\\|"));
}

}  // namespace
}  // namespace layerheat::test
