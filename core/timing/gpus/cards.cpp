// The figures of each card. docs/gpus.md has their sources.
#include "core/timing/gpus/catalogue.h"

namespace layerheat {
namespace {

/// Derives the peaks of the RTX 30, 40 and 50 series from the multiprocessors and the boost clock.
/// The fp16 and fp8 peaks would be twice as high with 16-bit accumulation, which PyTorch does not
/// use.
constexpr Card geforce(Card card, double megahertz, std::string_view memory_source = "logs") {
  constexpr double operations_per_cycle = 256;
  constexpr double float64_slowing = 64;
  const double single = card.multiprocessors * operations_per_cycle * megahertz / 1e6;
  const double float8 = card.like == "rtx3090" ? 0 : 4 * single;
  card.peaks = {
      single / float64_slowing, single, single, 2 * single, 2 * single, 8 * single, float8};
  card.sources = {memory_source, "techpowerup", "clock"};
  return card;
}

// If the driver gives two cards the same name, the card with less memory comes first.
// clang-format off
constexpr auto cards = std::to_array<Card>({
    {"t4", "T4", "Tesla T4", "t4",
     14912, 40, 4, 320, {0.25, 8.1, 0, 65, 0, 130, 0}, {"logs", "techpowerup", "lightning"}},
    {"v100", "V100 PCIe 32 GB", "Tesla V100-PCIE-32GB", "v100",
     32501, 80, 6, 900, {7, 14, 0, 112, 0, 56, 0}, {"traces", "techpowerup", "lightning"}},
    {"v100-16gb", "V100 SXM 16 GB", "Tesla V100-SXM2-16GB,Tesla V100-SXM2-16GB-N,Tesla V100-DGXS-16GB", "v100",
     16144, 80, 6, 900, {7.8, 15.7, 0, 125, 0, 62.8, 0}, {"logs", "techpowerup", "lightning"}},
    {"v100-sxm", "V100 SXM 32 GB", "Tesla V100-SXM2-32GB,Tesla V100-SXM3-32GB,Tesla V100-DGXS-32GB", "v100",
     32494, 80, 6, 900, {7.8, 15.7, 0, 125, 0, 62.8, 0}, {"logs", "techpowerup", "lightning"}},
    {"v100-pcie-16gb", "V100 PCIe 16 GB", "Tesla V100-PCIE-16GB", "v100",
     16144, 80, 6, 900, {7, 14, 0, 112, 0, 56, 0}, {"as v100-16gb", "techpowerup", "lightning"}},
    {"a10", "A10", "NVIDIA A10", "rtx3090",
     22516, 72, 6, 600, {0.49, 31.2, 62.5, 125, 125, 250, 0}, {"logs", "techpowerup", "gpu-specs"}},
    {"a10g", "A10G", "NVIDIA A10G", "rtx3090",
     22508, 80, 6, 600, {0.55, 35, 35, 70, 70, 140, 0}, {"logs", "logs, techpowerup", "quoted"}},
    {"a30", "A30", "NVIDIA A30", "a100",
     24164, 56, 24, 933, {10.3, 10.3, 82.6, 165, 165, 330, 0}, {"logs", "techpowerup", "aiconfigurator"}},
    {"a40", "A40", "NVIDIA A40", "rtx3090",
     45416, 84, 6, 696, {0.58, 37.4, 74.8, 149.7, 149.7, 299.3, 0}, {"logs", "techpowerup", "quoted"}},
    {"a100", "A100 SXM 80 GB", "NVIDIA A100-SXM4-80GB", "a100",
     81051, 108, 40, 2039, {19.5, 19.5, 156, 312, 312, 624, 0}, {"logs", "gpu-specs", "gpu-specs"}},
    {"a100-pcie", "A100 PCIe 80 GB", "NVIDIA A100 80GB PCIe", "a100",
     81038, 108, 40, 1935, {19.5, 19.5, 156, 312, 312, 624, 0}, {"logs", "gpu-specs", "gpu-specs"}},
    {"a100-40gb", "A100 40 GB", "NVIDIA A100-PCIE-40GB,NVIDIA A100-SXM4-40GB,NVIDIA A100-PG509-200", "a100",
     40338, 108, 40, 1555, {19.5, 19.5, 156, 312, 312, 624, 0}, {"traces", "gpu-specs", "gpu-specs"}},
    {"a800", "A800 SXM 80 GB", "NVIDIA A800-SXM4-80GB", "a100",
     81051, 108, 40, 2039, {19.5, 19.5, 156, 312, 312, 624, 0}, {"as a100", "techpowerup", "as a100"}},
    {"l4", "L4", "NVIDIA L4", "l4",
     22487, 58, 48, 300, {0.47, 30.3, 60, 121, 121, 242.5, 242.5}, {"logs", "logs, techpowerup", "gpu-specs"}},
    {"l40", "L40", "NVIDIA L40", "l40s",
     45386, 142, 96, 864, {1.41, 90.5, 90.5, 181, 181, 362, 362}, {"logs", "techpowerup", "lightning"}},
    {"l40s", "L40S", "NVIDIA L40S", "l40s",
     45373, 142, 96, 864, {1.43, 91.6, 183, 362, 362, 733, 733}, {"logs", "logs, techpowerup", "gpu-specs"}},
    {"h20", "H20", "NVIDIA H20", "h200",
     97285, 78, 60, 4000, {1, 44, 74, 148, 148, 296, 296}, {"logs", "quoted", "quoted"}},
    {"h100", "H100 SXM 80 GB", "NVIDIA H100 80GB HBM3", "h100",
     81080, 132, 50, 3350, {67, 67, 494.5, 989.5, 989.5, 1979, 1979}, {"traces", "techpowerup", "ml-engineering"}},
    {"h100-pcie", "H100 PCIe", "NVIDIA H100 PCIe", "h100",
     81008, 114, 50, 2000, {51, 51, 378, 756, 756, 1513, 1513}, {"logs", "techpowerup", "ml-engineering"}},
    {"h100-nvl", "H100 NVL", "NVIDIA H100 NVL", "h100",
     95320, 132, 50, 3900, {60, 60, 417.5, 835.5, 835.5, 1670.5, 1670.5}, {"logs", "techpowerup", "as h200-nvl"}},
    {"h800", "H800 SXM", "NVIDIA H800", "h100",
     81008, 132, 50, 3350, {1, 67, 494.5, 989.5, 989.5, 1979, 1979}, {"logs", "logs, techpowerup", "quoted"}},
    {"h800-pcie", "H800 PCIe", "NVIDIA H800 PCIe", "h100",
     81008, 114, 50, 2000, {0.8, 51, 378, 756, 756, 1513, 1513}, {"as h100-pcie", "quoted", "as h100-pcie"}},
    {"h200", "H200 SXM", "NVIDIA H200", "h200",
     143156, 132, 50, 4800, {67, 67, 494.5, 989.5, 989.5, 1979, 1979}, {"traces", "ml-engineering", "ml-engineering"}},
    {"h200-nvl", "H200 NVL", "NVIDIA H200 NVL", "h200",
     143150, 132, 50, 4800, {60, 60, 417.5, 835.5, 835.5, 1670.5, 1670.5}, {"logs", "as h200", "gpu-specs"}},
    {"gh200", "GH200 96 GB", "NVIDIA GH200 480GB,NVIDIA GH200 120GB", "h100",
     96768, 132, 60, 4000, {67, 67, 494.5, 989.5, 989.5, 1979, 1979}, {"logs", "logs", "ml-engineering"}},
    {"gh200-144gb", "GH200 144 GB", "NVIDIA GH200 144G HBM3e", "h200",
     145728, 132, 60, 4800, {67, 67, 494.5, 989.5, 989.5, 1979, 1979}, {"estimated", "ml-engineering", "ml-engineering"}},
    {"b200", "B200", "NVIDIA B200", "b200",
     182632, 148, 126, 8000, {37, 75, 1125, 2250, 2250, 4500, 4500}, {"traces", "xla, ml-engineering", "aiconfigurator"}},
    {"gb200", "GB200, one GPU", "NVIDIA GB200", "b200",
     188730, 152, 129, 8000, {40, 80, 1250, 2500, 2500, 5000, 5000}, {"xla", "xla, ml-engineering", "aiconfigurator"}},
    {"titan-rtx", "TITAN RTX", "NVIDIA TITAN RTX", "t4",
     24212, 72, 6, 672, {0.51, 16.3, 0, 130.5, 0, 261, 0}, {"logs", "techpowerup", "lightning"}},
    {"rtx-a4000", "RTX A4000", "NVIDIA RTX A4000", "rtx3090",
     15974, 48, 4, 448, {0.3, 19.2, 38.3, 76.7, 76.7, 153.4, 0}, {"logs", "techpowerup", "gpu-info"}},
    {"rtx-a5000", "RTX A5000", "NVIDIA RTX A5000", "rtx3090",
     24114, 64, 6, 768, {0.43, 27.8, 55.5, 111.1, 111.1, 222.2, 0}, {"logs", "techpowerup", "gpu-info"}},
    {"rtx-a6000", "RTX A6000", "NVIDIA RTX A6000", "rtx3090",
     48537, 84, 6, 768, {0.6, 38.7, 77.4, 154.8, 154.8, 309.7, 0}, {"as rtx6000-ada", "techpowerup", "lightning"}},
    {"rtx6000-ada", "RTX 6000 Ada", "NVIDIA RTX 6000 Ada Generation", "l40s",
     48537, 142, 96, 960, {1.42, 91.1, 182.1, 364.2, 364.2, 728.5, 728.5}, {"logs", "techpowerup", "gpu-info"}},
    {"rtx-pro-6000", "RTX PRO 6000", "NVIDIA RTX PRO 6000 Blackwell Workstation Edition", "rtx5090",
     97247, 188, 128, 1792, {1.97, 126, 251.9, 503.8, 503.8, 1007.6, 1007.6}, {"logs", "techpowerup", "quoted"}},
    {"rtx-pro-6000-max-q", "RTX PRO 6000 Max-Q", "NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition", "rtx5090",
     97247, 188, 128, 1792, {1.71, 109.7, 219.5, 438.9, 438.9, 877.8, 877.8}, {"logs", "techpowerup", "quoted"}},
    {"rtx-pro-6000-server", "RTX PRO 6000 Server", "NVIDIA RTX PRO 6000 Blackwell Server Edition", "rtx5090",
     97250, 188, 128, 1597, {1.83, 120, 233.9, 467.8, 467.8, 935.6, 935.6}, {"logs", "quoted, techpowerup", "aiconfigurator"}},
    geforce({"rtx3050", "RTX 3050 8 GB", "NVIDIA GeForce RTX 3050", "rtx3090", 7840, 20, 2, 224}, 1777, "as rtx3070ti"),
    geforce({"rtx3060", "RTX 3060 12 GB", "NVIDIA GeForce RTX 3060", "rtx3090", 11906, 28, 3, 360}, 1777),
    geforce({"rtx3060ti", "RTX 3060 Ti", "NVIDIA GeForce RTX 3060 Ti", "rtx3090", 7833, 38, 4, 448}, 1665),
    geforce({"rtx3070", "RTX 3070", "NVIDIA GeForce RTX 3070", "rtx3090", 7819, 46, 4, 448}, 1725),
    geforce({"rtx3070ti", "RTX 3070 Ti", "NVIDIA GeForce RTX 3070 Ti", "rtx3090", 7840, 48, 4, 608}, 1770),
    geforce({"rtx3080", "RTX 3080 10 GB", "NVIDIA GeForce RTX 3080", "rtx3090", 9868, 68, 5, 760}, 1710),
    geforce({"rtx3080ti", "RTX 3080 Ti", "NVIDIA GeForce RTX 3080 Ti", "rtx3090", 11910, 80, 6, 912}, 1665),
    geforce({"rtx3090", "RTX 3090", "NVIDIA GeForce RTX 3090", "rtx3090", 24121, 82, 6, 936}, 1695),
    geforce({"rtx3090ti", "RTX 3090 Ti", "NVIDIA GeForce RTX 3090 Ti", "rtx3090", 24112, 84, 6, 1008}, 1860),
    geforce({"rtx4060", "RTX 4060", "NVIDIA GeForce RTX 4060", "rtx4090", 7782, 24, 24, 272}, 2460),
    geforce({"rtx4060ti", "RTX 4060 Ti 8 GB", "NVIDIA GeForce RTX 4060 Ti", "rtx4090", 7806, 34, 32, 288}, 2535),
    geforce({"rtx4060ti-16gb", "RTX 4060 Ti 16 GB", "NVIDIA GeForce RTX 4060 Ti", "rtx4090", 15944, 34, 32, 288}, 2535),
    geforce({"rtx4070", "RTX 4070", "NVIDIA GeForce RTX 4070", "rtx4090", 11866, 46, 36, 504}, 2475),
    geforce({"rtx4070super", "RTX 4070 SUPER", "NVIDIA GeForce RTX 4070 SUPER", "rtx4090", 11858, 56, 48, 504}, 2475),
    geforce({"rtx4070ti", "RTX 4070 Ti", "NVIDIA GeForce RTX 4070 Ti", "rtx4090", 11866, 60, 48, 504}, 2610, "as rtx4070"),
    geforce({"rtx4070tisuper", "RTX 4070 Ti SUPER", "NVIDIA GeForce RTX 4070 Ti SUPER", "rtx4090", 15934, 66, 48, 672}, 2610),
    geforce({"rtx4080", "RTX 4080", "NVIDIA GeForce RTX 4080", "rtx4090", 15937, 76, 64, 717}, 2505, "as rtx4080super"),
    geforce({"rtx4080super", "RTX 4080 SUPER", "NVIDIA GeForce RTX 4080 SUPER", "rtx4090", 15937, 80, 64, 736}, 2550),
    geforce({"rtx4090", "RTX 4090", "NVIDIA GeForce RTX 4090", "rtx4090", 24080, 128, 72, 1008}, 2520),
    geforce({"rtx5050", "RTX 5050", "NVIDIA GeForce RTX 5050", "rtx5090", 7672, 20, 24, 320}, 2572),
    geforce({"rtx5060", "RTX 5060", "NVIDIA GeForce RTX 5060", "rtx5090", 7743, 30, 32, 448}, 2497),
    geforce({"rtx5060ti", "RTX 5060 Ti 8 GB", "NVIDIA GeForce RTX 5060 Ti", "rtx5090", 7743, 36, 32, 448}, 2572, "as rtx5060"),
    geforce({"rtx5060ti-16gb", "RTX 5060 Ti 16 GB", "NVIDIA GeForce RTX 5060 Ti", "rtx5090", 15825, 36, 32, 448}, 2572),
    geforce({"rtx5070", "RTX 5070", "NVIDIA GeForce RTX 5070", "rtx5090", 11774, 48, 48, 672}, 2512),
    geforce({"rtx5070ti", "RTX 5070 Ti", "NVIDIA GeForce RTX 5070 Ti", "rtx5090", 15808, 70, 48, 896}, 2452),
    geforce({"rtx5080", "RTX 5080", "NVIDIA GeForce RTX 5080", "rtx5090", 15840, 84, 64, 960}, 2617),
    geforce({"rtx5090", "RTX 5090", "NVIDIA GeForce RTX 5090", "rtx5090", 32101, 170, 96, 1792}, 2407),
    {"mi100", "MI100", "AMD Instinct MI100", "mi100",
     32752, 120, 8, 1229, {11.5, 46.1, 0, 184.6, 92.3, 184.6, 0}, {"estimated", "rocm", "rocm"}},
    {"mi210", "MI210", "AMD Instinct MI210", "mi210",
     65520, 104, 8, 1638, {45.3, 45.3, 0, 181, 181, 181, 0}, {"traces", "rocm", "gpu-info"}},
    {"mi300a", "MI300A", "AMD Instinct MI300A", "mi300a",
     131056, 228, 24, 5300, {122.6, 122.6, 490.3, 980.6, 980.6, 1961.2, 1961.2}, {"estimated", "rocm", "gpu-info"}},
    {"mi300x", "MI300X", "AMD Instinct MI300X,AMD Instinct MI300X VF", "mi300x",
     196592, 304, 32, 5300, {163.4, 163.4, 653.7, 1307.4, 1307.4, 2614.9, 2614.9}, {"traces", "rocm", "gpu-info"}},
    {"mi325x", "MI325X", "AMD Instinct MI325X,AMD Instinct MI325X VF", "mi325x",
     262128, 304, 32, 6000, {163.4, 163.4, 653.7, 1307.4, 1307.4, 2614.9, 2614.9}, {"estimated", "rocm", "ml-engineering"}},
});
// clang-format on

}  // namespace

std::span<const Card> catalogue() { return cards; }

}  // namespace layerheat
