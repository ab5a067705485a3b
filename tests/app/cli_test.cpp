#include <QProcess>
#include <QXmlStreamReader>
#include <nlohmann/json.hpp>

#include "app/engine/workers/worker.h"
#include "core/base/text.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

using Json = nlohmann::json;
constexpr std::string_view cases = "tests/data/cases/";

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// With no display and no GPU, in a locale with a decimal comma.
Outcome run(const std::string& line, const std::map<QString, QString>& variables = {}) {
  QProcess process;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
    environment.remove(name);
  environment.insert("LC_ALL", "de_DE.UTF-8");
  environment.insert("CUDA_VISIBLE_DEVICES", "-1");
  for (const auto& [name, value] : variables) environment.insert(name, value);
  process.setProcessEnvironment(environment);
  process.start((program_folder() / "layerheat").c_str(),
                QProcess::splitCommand(QString::fromStdString(line)));
  process.waitForFinished(-1);
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
          process.readAllStandardOutput().toStdString(),
          process.readAllStandardError().toStdString()};
}

Json ask(const std::string& line) {
  const Outcome outcome = run(line + " --format json");
  EXPECT_EQ(outcome.status, 0) << line << ": " << outcome.err;
  return Json::parse(outcome.out);
}

TEST(Stats, CasesHaveTheirClosedForms) {
  const auto rows = parse_csv(read_text(std::format("{}expected.csv", cases)));
  ASSERT_FALSE(rows.empty());
  for (const CsvRow& row : rows) {
    const Json totals =
        ask(std::format("stats {}{} {}", cases, row.at("file"), row.at("arguments"))).at("totals");
    EXPECT_EQ(totals.at("status"), row.at("status")) << row.at("file");
    for (const char* key : {"params", "macs", "flops", "activations"}) {
      EXPECT_TRUE(row.at(key).empty() || totals.at(key).dump() == row.at(key))
          << row.at("file") << ": " << key << " is " << totals.at(key);
    }
  }
}

TEST(Stats, WrongFilesAreCalledWhatTheyAre) {
  const auto rows = parse_csv(read_text(std::format("{}wrong/expected.csv", cases)));
  ASSERT_FALSE(rows.empty());
  for (const CsvRow& row : rows) {
    const Outcome outcome = run(std::format("stats {}wrong/{}", cases, row.at("file")));
    EXPECT_EQ(outcome.status, 2) << row.at("file");
    EXPECT_THAT(lower(outcome.err), HasSubstr(row.at("message_holds")));
  }
}

TEST(Stats, SeveralFilesGiveARowEachEvenIfOneIsBad) {
  const Outcome outcome =
      run(std::format("stats {0}block.onnx {0}wrong/empty.onnx {0}block.pt --format csv", cases));
  EXPECT_EQ(outcome.status, 2);
  const auto rows = parse_csv(outcome.out);
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[1].at("format") + " " + rows[1].at("macs") + " " + rows[1].at("flops"),
            "TorchScript 1200 2787");
}

TEST(Stats, TheExtensionPicksTheFormatAndNoInputIsOverwritten) {
  const TempFolder folder;
  const std::string bytes = read_text(std::format("{}block.onnx", cases));
  const std::string model = folder.write("model.json", bytes);
  EXPECT_EQ(run(std::format("stats {} -o {}/out.CSV", model, folder.path().string())).status, 0);
  EXPECT_EQ(parse_csv(read_text(folder.path() / "out.CSV")).size(), 7);
  EXPECT_EQ(run(std::format("stats {0} -o {0}", model)).status, 2);
  EXPECT_EQ(read_text(model), bytes);
  EXPECT_EQ(run(std::format("stats {0} -o {0}/none/out.csv", model)).status, 3);
}

TEST(Usage, MistakesExitTwoAndSayWhat) {
  for (const auto& [options, words] :
       std::map<std::string, std::string>{{"--by layer", "node, module"},
                                          {"--runs 0", "--runs"},
                                          {"--device tpu", "cuda:N"},
                                          {"--bogus", "--bogus"},
                                          {"--input 2x2x4x4", "fixes axis 0 at 1"},
                                          {"--dim N=2", "no named dimensions"},
                                          {"-o out.xls", ".csv"},
                                          {"--method f", "--method"},
                                          {"--batch 1,2", "fixes the batch size"},
                                          {"--batch 0", "1,8,32"},
                                          {"--precision fp16", "fixes its types"},
                                          {"--precision tf32", "GPUs only"},
                                          {"--host a;b", "not the name of a host"},
                                          {"--host=-oProxyCommand=x", "not the name of a host"},
                                          {"--launcher 'srun", "quote"}}) {
    const Outcome outcome = run(std::format("profile {}block.onnx {}", cases, options));
    EXPECT_EQ(outcome.status, 2) << options;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
  EXPECT_THAT(run("").err, HasSubstr("no display"));
  EXPECT_THAT(run("stat model.onnx").err, HasSubstr("commands are stats"));
  EXPECT_EQ(run("--help").status, 0);
}

TEST(Profile, TimesEveryProductAndNamesTheDevice) {
  for (const char* file : {"block.onnx", "block.pt", "block.onnx --optimize none"}) {
    const Json report =
        ask(std::format("profile {}{} --runs 7 --frames-per-sample 16", cases, file));
    const Json& profile = report.at("profile");
    EXPECT_EQ(profile.at("device"), "cpu");
    EXPECT_EQ(profile.at("settings").at("profiled_runs"), 7);
    EXPECT_DOUBLE_EQ(profile.at("frames_per_second"),
                     16e6 / profile.at("latency_us").at("median").get<double>());
    for (const Json& node : report.at("nodes"))
      EXPECT_TRUE(node.at("macs") == 0 || node.at("latency_us").is_number()) << file << node;
  }
}

TEST(Profile, AGpuThatIsNotThereNeverBecomesTheCpu) {
  for (const char* file : {"block.onnx", "block.pt"}) {
    const Outcome outcome = run(std::format("profile {}{} --device cuda", cases, file));
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("No GPU can be used"));
  }
}

TEST(Profile, AutoSaysWhatItChose) {
  EXPECT_THAT(run(std::format("profile {}block.onnx --runs 1", cases)).err,
              testing::AllOf(HasSubstr("--device auto chose cpu"), HasSubstr("NVIDIA driver")));
}

TEST(Doctor, ListsTheDriversGpusAndWhyTheyAreNotUsed) {
  const std::map<QString, QString> machine{{"LD_LIBRARY_PATH", STANDIN_DRIVER},
                                           {"LAYERHEAT_WORKERS", program_folder().c_str()}};
  const Outcome outcome = run("doctor", machine);
  EXPECT_EQ(outcome.status, 0);
  for (const char* words : {"CUDA 12.4", "Stand-in 101, 16.0 GiB, compute capability 8.6",
                            "LibTorch 2.", "ONNX Runtime 1.", "LAYERHEAT_CUDA=1"})
    EXPECT_THAT(outcome.out, HasSubstr(words));
  EXPECT_EQ(
      Json::parse(run("doctor --format json", machine).out).at("runtimes").at(1).at("gpus").size(),
      2);
  EXPECT_THAT(run(std::format("profile {}block.pt --device cuda", cases), machine).err,
              HasSubstr("built without CUDA"));
  EXPECT_EQ(run("doctor", {{"LAYERHEAT_WORKERS", "/nowhere"}}).status, 3);
}

TEST(Saved, OpensInEveryCommandWithoutItsModel) {
  const TempFolder folder;
  const std::string saved = folder.path() / "run.layerheat";
  for (const char* file : {"block.onnx", "block.pt", "loop_three_trips.onnx"}) {
    const std::string model = folder.write("model", read_text(std::format("{}{}", cases, file)));
    Json before = ask(std::format(
        "profile {} --runs 3 --tensor-stats --convention thop --frames-per-sample 4 --save {}",
        model, saved));
    std::filesystem::remove(model);
    before["saved_from"] = std::exchange(before["file"], saved);
    EXPECT_EQ(ask(std::format("stats {} --tensor-stats", saved)), before);
    EXPECT_EQ(ask(std::format("profile {} --by tensor", saved)), before);
    EXPECT_EQ(run(std::format("render {0} --metric latency -o {0}.svg", saved),
                  {{"LAYERHEAT_CACHE", "/nowhere"}})
                  .status,
              0);
  }
  const auto mixed =
      parse_csv(run(std::format("stats {}block.onnx {} --by node --format csv", cases, saved)).out);
  EXPECT_EQ(mixed.front().at("device"), "");
  EXPECT_THAT(mixed.back().at("device"), HasSubstr("cpu"));
  for (const char* options : {"--input 1x2", "--batch 2"})
    EXPECT_EQ(run(std::format("profile {} {}", saved, options)).status, 2);
}

TEST(Saved, NeverReplacesItsInput) {
  const TempFolder folder;
  const std::string bytes = read_text(std::format("{}block.onnx", cases));
  const std::string model = folder.write("model.onnx", bytes);
  EXPECT_EQ(run(std::format("stats {0} --save {0}", model)).status, 2);
  EXPECT_EQ(read_text(model), bytes);
}

TEST(Render, SvgKeepsItsTextAndPngIsAPicture) {
  const TempFolder folder;
  const std::string model =
      folder.write("a<b&c.onnx", read_text(std::format("{}block.onnx", cases)));
  ASSERT_EQ(run(std::format("render {0} -o {0}.svg --metric params --depth all", model)).status, 0);
  QXmlStreamReader svg(QByteArray::fromStdString(read_text(model + ".svg")));
  std::vector<std::string> texts;
  while (!svg.atEnd()) {
    if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
      texts.push_back(svg.readElementText().toStdString());
  }
  EXPECT_FALSE(svg.hasError());
  EXPECT_THAT(texts, testing::IsSupersetOf({"a<b&c.onnx", "Params", "Conv 3×3", "76", "1×4×4×4"}));
  ASSERT_EQ(run(std::format("render {0} -o {0}.png --metric latency --runs 2", model)).status, 0);
  EXPECT_TRUE(read_text(model + ".png").starts_with("\x89PNG"));
}

TEST(Render, DotIsReadByGraphvizWithItsCaptionAndEveryNameAsText) {
  const TempFolder folder;
  const std::string model =
      folder.write("a\\N&amp;b.onnx", read_text(std::format("{}block.onnx", cases)));
  ASSERT_EQ(
      run(std::format("render {0} -o {0}.dot --metric latency --runs 2 --direction right --dark",
                      model))
          .status,
      0);
  QProcess dot;
  dot.start("dot", {"-Tsvg", QString::fromStdString(model + ".dot")});
  ASSERT_TRUE(dot.waitForFinished(-1));
  const std::string svg = dot.readAllStandardOutput().toStdString();
  for (const char* words : {">a\\N&amp;amp;b.onnx<", "x 1×2×4×4", "Latency on cpu", ">Gemm<"})
    EXPECT_THAT(svg, HasSubstr(words));
}

}  // namespace
}  // namespace layerheat::test
