<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>Chart</name>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Flame</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Slide</source>
        <translation>幻灯片</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Input Size</source>
        <translation>输入尺寸</translation>
    </message>
    <message>
        <source>Time Split</source>
        <translation>时间构成</translation>
    </message>
    <message>
        <source>Context Length</source>
        <translation>上下文长度</translation>
    </message>
    <message>
        <source>Waterfall</source>
        <translation>瀑布图</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
</context>
<context>
    <name>Dialogs</name>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Models and traces</source>
        <translation>模型和跟踪文件</translation>
    </message>
    <message>
        <source>In the graph</source>
        <translation>在计算图中</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>Arrows, Page Up, Page Down, Home, End; drag, or the wheel</source>
        <translation>方向键、Page Up、Page Down、Home、End；拖动或滚轮</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Ctrl and the wheel</source>
        <translation>Ctrl + 滚轮</translation>
    </message>
    <message>
        <source>Open or close a module</source>
        <translation>展开或折叠模块</translation>
    </message>
    <message>
        <source>Enter; double-click</source>
        <translation>Enter；双击</translation>
    </message>
    <message>
        <source>What can be done with a node</source>
        <translation>可对节点执行的操作</translation>
    </message>
    <message>
        <source>Right click; the Menu key</source>
        <translation>右键单击；菜单键</translation>
    </message>
    <message>
        <source>Clear the selection, or cancel a job</source>
        <translation>清除选择或取消任务</translation>
    </message>
    <message>
        <source>Esc</source>
        <translation>Esc</translation>
    </message>
    <message>
        <source>In a list</source>
        <translation>在列表中</translation>
    </message>
    <message>
        <source>Copy the rows</source>
        <translation>复制行</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>About LayerHeat</source>
        <translation>关于 LayerHeat</translation>
    </message>
    <message>
        <source>LayerHeat %1

Counts, draws and times the layers of ONNX, TorchScript and .pt2 models.

The German and Chinese texts are model-translated.</source>
        <translation>LayerHeat %1

对 ONNX、TorchScript 和 .pt2 模型的各层进行计数、绘图和计时。

德文和中文文本由语言模型翻译。</translation>
    </message>
</context>
<context>
    <name>Heatmap</name>
    <message>
        <source>Times are %1 on %2.</source>
        <translation>耗时来源：%1，设备：%2。</translation>
    </message>
    <message>
        <source>%1; %2 per run, with %3</source>
        <translation>%1；每次运行 %2，使用 %3</translation>
    </message>
    <message>
        <source>%1; total %2: %3</source>
        <translation>%1；%2 合计：%3</translation>
    </message>
    <message>
        <source>%1: %2× as slow</source>
        <translation>%1：耗时为 %2 倍</translation>
    </message>
    <message>
        <source>%1 cheap nodes</source>
        <translation>%1 个低开销节点</translation>
    </message>
    <message>
        <source>%1 more, included above</source>
        <translation>另有 %1 个，已计入上方</translation>
    </message>
    <message>
        <source>%1 tensors of %2</source>
        <translation>%1 个 %2 的张量</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 个节点</translation>
    </message>
    <message>
        <source>%1× as slow as identical blocks</source>
        <translation>耗时是相同块的 %1 倍</translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation>%1（%2/%3）</translation>
    </message>
    <message>
        <source>Error, relative to the largest value</source>
        <translation>误差（相对于最大值）</translation>
    </message>
    <message>
        <source>Signal-to-noise</source>
        <translation>信噪比</translation>
    </message>
    <message>
        <source>Activations (elements)</source>
        <translation>激活量（元素数）</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1，设备 %2</translation>
    </message>
    <message>
        <source>%1 (not measured yet)</source>
        <translation>%1（尚未测量）</translation>
    </message>
    <message>
        <source>B − A: %1</source>
        <translation>B − A：%1</translation>
    </message>
    <message>
        <source>Out of date: %1, for %2</source>
        <translation>已过时：%1，对应 %2</translation>
    </message>
    <message>
        <source>%1, log scale</source>
        <translation>%1，对数刻度</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>已更改</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>order of execution</source>
        <translation>执行顺序</translation>
    </message>
    <message>
        <source>noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>noisy times are painted paler</source>
        <translation>噪声大的时间颜色较浅</translation>
    </message>
    <message>
        <source>sum over N repeated blocks</source>
        <translation>N 个重复块的总和</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>已融合</translation>
    </message>
    <message>
        <source>Only the costliest stretch of the graph is shown.</source>
        <translation>仅显示图中开销最大的一段。</translation>
    </message>
</context>
<context>
    <name>Keeping</name>
    <message>
        <source>These times were measured earlier, on %1.</source>
        <translation>这些时间是此前于 %1 测得的。</translation>
    </message>
    <message>
        <source>This profile will be gone when the file is closed, unless you save it. %1</source>
        <translation>若不保存，关闭文件后此次测量将丢失。%1</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>As the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Glossary</source>
        <translation>术语表(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;About</source>
        <translation>关于(&amp;A)</translation>
    </message>
</context>
<context>
    <name>Message</name>
    <message>
        <source>Load it in Python, and save the model with torch.export.save, torch.jit.trace(model, example).save or torch.onnx.export.</source>
        <translation>请在 Python 中加载，再用 torch.export.save、torch.jit.trace(model, example).save 或 torch.onnx.export 保存模型。</translation>
    </message>
    <message>
        <source>The module is frozen, so its buffers cannot be told from its parameters, and batch norms may have been folded.</source>
        <translation>模块已冻结，无法区分缓冲区与参数，批归一化也可能已被折叠。</translation>
    </message>
    <message>
        <source>Use a smaller batch, smaller inputs or a lower precision, or end the other programs that nvidia-smi lists.</source>
        <translation>请减小 Batch 或输入、降低精度，或结束 nvidia-smi 列出的其他程序。</translation>
    </message>
    <message>
        <source>Use smaller inputs, or a machine with more memory; LAYERHEAT_MEMORY_LIMIT sets the limit in MiB.</source>
        <translation>请使用更小的输入或内存更大的机器；LAYERHEAT_MEMORY_LIMIT 以 MiB 为单位设置上限。</translation>
    </message>
    <message>
        <source>The file is incomplete or damaged: it starts as a zip archive, but its index cannot be read.</source>
        <translation>文件不完整或已损坏：开头是 zip 压缩包，但无法读取其索引。</translation>
    </message>
    <message>
        <source>The model was exported on the meta device, so the file has no weights to compute with.</source>
        <translation>该模型是在 meta 设备上导出的，因此文件中没有可用于计算的权重。</translation>
    </message>
    <message>
        <source>a pickled module from torch.save: it names Python classes, but holds no graph</source>
        <translation>由 torch.save 序列化的模块：只引用了 Python 类，不含计算图</translation>
    </message>
    <message>
        <source>a state_dict or pickled module in torch.save&apos;s old format: it holds no graph</source>
        <translation>旧版 torch.save 格式的 state_dict 或序列化模块：不含计算图</translation>
    </message>
    <message>
        <source>Shapes that depend on data come from one run, and hold for its input only.</source>
        <translation>依赖数据的形状来自一次运行，仅对该次输入成立。</translation>
    </message>
    <message>
        <source>a state_dict or checkpoint from torch.save: it holds weights, but no graph</source>
        <translation>由 torch.save 保存的 state_dict 或检查点：只有权重，不含计算图</translation>
    </message>
    <message>
        <source>If it holds the weights of an ONNX model, open the .onnx file beside it.</source>
        <translation>如果它是某个 ONNX 模型的权重，请打开同目录下的 .onnx 文件。</translation>
    </message>
    <message>
        <source>The model can be counted without it; to run it, put that file beside it.</source>
        <translation>没有它也能计数；若要运行，请将该文件放到模型所在目录。</translation>
    </message>
    <message>
        <source>a torch.package archive: it holds Python code and weights, but no graph</source>
        <translation>torch.package 归档：其中有 Python 代码和权重，但没有计算图</translation>
    </message>
    <message>
        <source>Free some space there, or set LAYERHEAT_CACHE there to another folder.</source>
        <translation>请在那台机器上释放空间，或将其 LAYERHEAT_CACHE 设为其他文件夹。</translation>
    </message>
    <message>
        <source>Use float32, float16, bfloat16, int64, int32, uint8, bool or the like.</source>
        <translation>请使用 float32、float16、bfloat16、int64、int32、uint8、bool 等。</translation>
    </message>
    <message>
        <source>The file does not record its inputs, so shapes and costs are unknown.</source>
        <translation>文件未记录其输入，因此形状和开销未知。</translation>
    </message>
    <message>
        <source>Run &apos;git lfs pull&apos; in its repository, or download the file itself.</source>
        <translation>请在其仓库中运行 &apos;git lfs pull&apos;，或下载文件本身。</translation>
    </message>
    <message>
        <source>The model may be damaged: export it again, and check that it runs.</source>
        <translation>模型可能已损坏：请重新导出，并确认它能运行。</translation>
    </message>
    <message>
        <source>This .pt2 file holds compiled code from AOTInductor, but no graph.</source>
        <translation>此 .pt2 文件包含 AOTInductor 编译的代码，但不含计算图。</translation>
    </message>
    <message>
        <source>--ops-library loads PyTorch operators, and this is an ONNX model.</source>
        <translation>--ops-library 用于加载 PyTorch 算子，而这是 ONNX 模型。</translation>
    </message>
    <message>
        <source>Export the model with that axis dynamic, or at the size you want.</source>
        <translation>请将该轴设为动态轴或所需尺寸后重新导出模型。</translation>
    </message>
    <message>
        <source>PyTorch&apos;s int8 and oneDNN modules have kernels for the CPU only.</source>
        <translation>PyTorch 的 int8 和 oneDNN 模块只有 CPU 内核。</translation>
    </message>
    <message>
        <source>Set TMPDIR to a folder that has room, and that you can write to.</source>
        <translation>请将 TMPDIR 设为有空间且可写的文件夹。</translation>
    </message>
    <message>
        <source>The graph is damaged: an input, output or weight has no name.</source>
        <translation>计算图已损坏：某个输入、输出或权重没有名称。</translation>
    </message>
    <message>
        <source>Check the network, and that machine&apos;s memory, and try again.</source>
        <translation>请检查网络和那台机器的内存，然后重试。</translation>
    </message>
    <message>
        <source>Convert it to ONNX with model.export(path, format=&quot;onnx&quot;).</source>
        <translation>请用 model.export(path, format=&quot;onnx&quot;) 将其转换为 ONNX。</translation>
    </message>
    <message>
        <source>Install the same release there, with ./run install ~/.local.</source>
        <translation>请用 ./run install ~/.local 在那台机器上安装相同版本。</translation>
    </message>
    <message>
        <source>No NVIDIA driver is installed (libcuda.so.1 was not found).</source>
        <translation>未安装 NVIDIA 驱动（找不到 libcuda.so.1）。</translation>
    </message>
    <message>
        <source>Set LAYERHEAT_CACHE there to a folder that it can write to.</source>
        <translation>请将那台机器的 LAYERHEAT_CACHE 设为可写的文件夹。</translation>
    </message>
    <message>
        <source>No input of the model has a known shape with a batch axis.</source>
        <translation>模型没有任何输入具有含 Batch 轴的已知形状。</translation>
    </message>
    <message>
        <source>Check the job&apos;s limits on time and memory, and try again.</source>
        <translation>请检查作业的时间和内存限制，然后重试。</translation>
    </message>
    <message>
        <source>The file is damaged: a stored tensor has a negative size.</source>
        <translation>文件已损坏：某个已存储张量的尺寸为负。</translation>
    </message>
    <message>
        <source>Write it as 1x3x224x224, or as NAME=1x3x224x224:float32.</source>
        <translation>请写成 1x3x224x224 或 NAME=1x3x224x224:float32。</translation>
    </message>
    <message>
        <source>A message between LayerHeat and its worker was damaged.</source>
        <translation>LayerHeat 与工作进程之间的消息已损坏。</translation>
    </message>
    <message>
        <source>Free some space there, or set TMPDIR to another folder.</source>
        <translation>请在那里腾出空间，或将 TMPDIR 设为其他文件夹。</translation>
    </message>
    <message>
        <source>It must be built for the LibTorch that LayerHeat uses.</source>
        <translation>它必须针对 LayerHeat 所用的 LibTorch 构建。</translation>
    </message>
    <message>
        <source>Leave the input options out, or open the model itself.</source>
        <translation>请不要更改输入，或打开模型本身。</translation>
    </message>
    <message>
        <source>its input is too small, and would give a negative size</source>
        <translation>其输入过小，会得到负的尺寸</translation>
    </message>
    <message>
        <source>Check the folder, its permissions and the free space.</source>
        <translation>请检查文件夹、其权限和剩余空间。</translation>
    </message>
    <message>
        <source>TF32 exists on GPUs only, and this run is on the CPU.</source>
        <translation>TF32 仅 GPU 支持，而本次运行在 CPU 上。</translation>
    </message>
    <message>
        <source>The link led to a page: use its download or raw link.</source>
        <translation>该链接指向的是网页：请使用其下载链接或 raw 链接。</translation>
    </message>
    <message>
        <source>Check that the temporary folder (TMPDIR) has room.</source>
        <translation>请确认临时文件夹（TMPDIR）有足够空间。</translation>
    </message>
    <message>
        <source>If it does so on every model, reinstall LayerHeat.</source>
        <translation>如果每个模型都如此，请重新安装 LayerHeat。</translation>
    </message>
    <message>
        <source>a safetensors file: it holds weights, but no graph</source>
        <translation>一个 safetensors 文件：只有权重，不含计算图</translation>
    </message>
    <message>
        <source>Save the exported program with torch.export.save.</source>
        <translation>请用 torch.export.save 保存导出的程序。</translation>
    </message>
    <message>
        <source>There are too few runs for a confidence interval.</source>
        <translation>运行次数太少，无法给出置信区间。</translation>
    </message>
    <message>
        <source>a .pt2 file in the layout of PyTorch 2.7 or older</source>
        <translation>一个 PyTorch 2.7 或更早格式的 .pt2 文件</translation>
    </message>
    <message>
        <source>End the file&apos;s name in .svg, .pdf, .png or .dot.</source>
        <translation>文件名请以 .svg、.pdf、.png 或 .dot 结尾。</translation>
    </message>
    <message>
        <source>The model&apos;s graph is empty: it has no operators.</source>
        <translation>模型的计算图为空：没有任何算子。</translation>
    </message>
    <message>
        <source>The module has no methods, so there is no graph.</source>
        <translation>模块没有方法，因此没有计算图。</translation>
    </message>
    <message>
        <source>Save the inputs with numpy.save or numpy.savez.</source>
        <translation>请用 numpy.save 或 numpy.savez 保存输入。</translation>
    </message>
    <message>
        <source>No runtime can run it; export the model again.</source>
        <translation>任何运行时都无法运行它；请重新导出模型。</translation>
    </message>
    <message>
        <source>This is a saved analysis, which cannot be run.</source>
        <translation>这是已保存的分析，无法运行。</translation>
    </message>
    <message>
        <source>Try again; if it recurs, reinstall LayerHeat.</source>
        <translation>请重试；如果再次出现，请重新安装 LayerHeat。</translation>
    </message>
    <message>
        <source>Check that it is installed, and on the PATH.</source>
        <translation>请确认它已安装且位于 PATH 中。</translation>
    </message>
    <message>
        <source>Try again, with smaller inputs if it recurs.</source>
        <translation>请重试；如果再次出现，请减小输入。</translation>
    </message>
    <message>
        <source>Use smaller inputs, or close other programs.</source>
        <translation>请减小输入，或关闭其他程序。</translation>
    </message>
    <message>
        <source>Write a value as 16000, 0.5, true or [1, 2].</source>
        <translation>值请写成 16000、0.5、true 或 [1, 2]。</translation>
    </message>
    <message>
        <source>An ONNX model has one graph and no methods.</source>
        <translation>ONNX 模型只有一个计算图，没有方法。</translation>
    </message>
    <message>
        <source>The model does not run on generated inputs.</source>
        <translation>模型无法在自动生成的输入上运行。</translation>
    </message>
    <message>
        <source>There is not enough memory for the picture.</source>
        <translation>内存不足，无法生成图片。</translation>
    </message>
    <message>
        <source>Check nvidia-smi and CUDA_VISIBLE_DEVICES.</source>
        <translation>请检查 nvidia-smi 和 CUDA_VISIBLE_DEVICES。</translation>
    </message>
    <message>
        <source>Export it again with PyTorch 2.9 or newer.</source>
        <translation>请用 PyTorch 2.9 或更新版本重新导出。</translation>
    </message>
    <message>
        <source>Export the original model to ONNX or .pt2.</source>
        <translation>请将原始模型导出为 ONNX 或 .pt2。</translation>
    </message>
    <message>
        <source>Open the .onnx file that it was made from.</source>
        <translation>请打开生成它的 .onnx 文件。</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profile could not be read.</source>
        <translation>无法读取 ONNX Runtime 的性能记录。</translation>
    </message>
    <message>
        <source>Open the .pt2 file that it was made from.</source>
        <translation>请打开生成它的 .pt2 文件。</translation>
    </message>
    <message>
        <source>Set up again with LAYERHEAT_CUDA=1 ./run.</source>
        <translation>请用 LAYERHEAT_CUDA=1 ./run 重新安装。</translation>
    </message>
    <message>
        <source>This program can be counted, but not run.</source>
        <translation>此程序可以计数，但无法运行。</translation>
    </message>
    <message>
        <source>a model in ONNX Runtime&apos;s own .ort format</source>
        <translation>一个 ONNX Runtime 专用的 .ort 格式模型</translation>
    </message>
    <message>
        <source>Export it again with the value you want.</source>
        <translation>请用所需的值重新导出。</translation>
    </message>
    <message>
        <source>Save the data to a file, and open that.</source>
        <translation>请将数据保存为文件后再打开。</translation>
    </message>
    <message>
        <source>This worker does not take that request.</source>
        <translation>此工作进程不接受该请求。</translation>
    </message>
    <message>
        <source>a Git LFS pointer, not the model itself</source>
        <translation>一个 Git LFS 指针，不是模型本身</translation>
    </message>
    <message>
        <source>The worker&apos;s graph contradicts itself.</source>
        <translation>工作进程给出的计算图自相矛盾。</translation>
    </message>
    <message>
        <source>Use a smaller batch or smaller inputs.</source>
        <translation>请减小 Batch 或输入。</translation>
    </message>
    <message>
        <source>a count or an id is not a whole number</source>
        <translation>某个计数或 ID 不是整数</translation>
    </message>
    <message>
        <source>its position lies outside the sequence</source>
        <translation>其位置超出了序列范围</translation>
    </message>
    <message>
        <source>Graphviz could not lay out the graph.</source>
        <translation>Graphviz 无法完成计算图布局。</translation>
    </message>
    <message>
        <source>Unpack it, and open the model inside.</source>
        <translation>请先解压，再打开其中的模型。</translation>
    </message>
    <message>
        <source>its input is smaller than its border</source>
        <translation>其输入小于其边框</translation>
    </message>
    <message>
        <source>Load it with torch.package.PackageImporter(path).load_pickle, and save the model with torch.export.save or torch.jit.trace(model, example).save.</source>
        <translation>请用 torch.package.PackageImporter(path).load_pickle 加载，再用 torch.export.save 或 torch.jit.trace(model, example).save 保存模型。</translation>
    </message>
    <message>
        <source>The model takes another path each time it runs, so its nodes cannot be timed after a sweep.</source>
        <translation>模型每次运行的路径都不同，因此扫描 Batch 大小之后无法测量其节点。</translation>
    </message>
    <message>
        <source>This GPU has no TF32, or has it switched off, so the model ran in fp32.</source>
        <translation>此 GPU 不支持或已关闭 TF32，因此模型以 fp32 运行。</translation>
    </message>
    <message>
        <source>ONNX Runtime has no GPU kernel for any node of this model.</source>
        <translation>ONNX Runtime 对此模型的任何节点都没有 GPU 内核。</translation>
    </message>
    <message>
        <source>Export it with a lower opset, or update LayerHeat.</source>
        <translation>请用更低的 opset 导出，或更新 LayerHeat。</translation>
    </message>
    <message>
        <source>End the other programs that nvidia-smi lists.</source>
        <translation>请结束 nvidia-smi 列出的其他程序。</translation>
    </message>
    <message>
        <source>A trace needs timings, and there are none.</source>
        <translation>导出 Trace 需要计时数据，但目前没有。</translation>
    </message>
    <message>
        <source>a form of an operator that the file calls</source>
        <translation>文件所调用算子的某种形式</translation>
    </message>
    <message>
        <source>Choose other sizes, or export again.</source>
        <translation>请选择其他尺寸，或重新导出。</translation>
    </message>
    <message>
        <source>The layout does not match the graph.</source>
        <translation>布局与计算图不匹配。</translation>
    </message>
    <message>
        <source>The profiler saw no work on the GPU.</source>
        <translation>性能分析器未观察到任何 GPU 活动。</translation>
    </message>
    <message>
        <source>its input is smaller than its window</source>
        <translation>其输入小于窗口</translation>
    </message>
    <message>
        <source>Please report this, with the model.</source>
        <translation>请附上模型报告此问题。</translation>
    </message>
    <message>
        <source>The activations have no statistics.</source>
        <translation>没有激活值的统计信息。</translation>
    </message>
    <message>
        <source>The array is incomplete or damaged.</source>
        <translation>数组不完整或已损坏。</translation>
    </message>
    <message>
        <source>a JSON report, not a saved analysis</source>
        <translation>JSON 报告，而不是已保存的分析</translation>
    </message>
    <message>
        <source>its statistics do not fit its graph</source>
        <translation>统计信息与计算图不符</translation>
    </message>
    <message>
        <source>Check the inputs&apos; sizes and types.</source>
        <translation>请检查输入的尺寸和类型。</translation>
    </message>
    <message>
        <source>Save floats, integers or booleans.</source>
        <translation>请保存浮点数、整数或布尔值。</translation>
    </message>
    <message>
        <source>The archive holds no NumPy arrays.</source>
        <translation>压缩包中没有 NumPy 数组。</translation>
    </message>
    <message>
        <source>a Python pickle: it holds no graph</source>
        <translation>一个 Python pickle 文件：不含计算图</translation>
    </message>
    <message>
        <source>Save the inputs with numpy.savez.</source>
        <translation>请用 numpy.savez 保存输入。</translation>
    </message>
    <message>
        <source>Script or trace the model itself.</source>
        <translation>请对模型本身执行 script 或 trace。</translation>
    </message>
    <message>
        <source>The picture is too large for PNG.</source>
        <translation>图片过大，无法保存为 PNG。</translation>
    </message>
    <message>
        <source>Convert it to ONNX with tf2onnx.</source>
        <translation>请用 tf2onnx 将其转换为 ONNX。</translation>
    </message>
    <message>
        <source>its timings do not fit its graph</source>
        <translation>计时与计算图不符</translation>
    </message>
    <message>
        <source>Check its name and permissions.</source>
        <translation>请检查其名称和权限。</translation>
    </message>
    <message>
        <source>The NVIDIA driver finds no GPU.</source>
        <translation>NVIDIA 驱动未找到 GPU。</translation>
    </message>
    <message>
        <source>Which branch runs is not known.</source>
        <translation>无法确定运行哪个分支。</translation>
    </message>
    <message>
        <source>Save it again with numpy.save.</source>
        <translation>请用 numpy.save 重新保存。</translation>
    </message>
    <message>
        <source>The machine ran out of memory.</source>
        <translation>机器内存不足。</translation>
    </message>
    <message>
        <source>Use auto, cpu, cuda or cuda:N.</source>
        <translation>请使用 auto、cpu、cuda 或 cuda:N。</translation>
    </message>
    <message>
        <source>Use the same release for both.</source>
        <translation>请在两端使用相同版本。</translation>
    </message>
    <message>
        <source>it needs a scale for each axis</source>
        <translation>每个轴都需要一个缩放系数</translation>
    </message>
    <message>
        <source>it needs an end for each start</source>
        <translation>每个起点都需要一个终点</translation>
    </message>
    <message>
        <source>The worker under the launcher</source>
        <translation>启动器下的工作进程</translation>
    </message>
    <message>
        <source>an HDF5 file, as Keras writes</source>
        <translation>一个 HDF5 文件（Keras 所用的格式）</translation>
    </message>
    <message>
        <source>an HTML web page, not a model</source>
        <translation>一个 HTML 网页，不是模型</translation>
    </message>
    <message>
        <source>Download or export it again.</source>
        <translation>请重新下载或导出。</translation>
    </message>
    <message>
        <source>Save it without compression.</source>
        <translation>请以不压缩的方式保存。</translation>
    </message>
    <message>
        <source>Shapes after it are unknown.</source>
        <translation>其后的形状未知。</translation>
    </message>
    <message>
        <source>its graph contradicts itself</source>
        <translation>计算图自相矛盾</translation>
    </message>
    <message>
        <source>Call eval() before tracing.</source>
        <translation>请在 trace 之前调用 eval()。</translation>
    </message>
    <message>
        <source>Export a part of the model.</source>
        <translation>请只导出模型的一部分。</translation>
    </message>
    <message>
        <source>Export it with its weights.</source>
        <translation>请连同权重一起导出。</translation>
    </message>
    <message>
        <source>Profile the model on a GPU.</source>
        <translation>请在 GPU 上对模型进行性能分析。</translation>
    </message>
    <message>
        <source>This is a pipe or a device.</source>
        <translation>这是管道或设备。</translation>
    </message>
    <message>
        <source>Download or save it again.</source>
        <translation>请重新下载或保存。</translation>
    </message>
    <message>
        <source>Write the sizes as 1,8,32.</source>
        <translation>请写成 1,8,32 的形式。</translation>
    </message>
    <message>
        <source>Move it beside the model.</source>
        <translation>请将它移到模型所在目录。</translation>
    </message>
    <message>
        <source>a NumPy archive of arrays</source>
        <translation>一个 NumPy 数组压缩包</translation>
    </message>
    <message>
        <source>Check LAYERHEAT_RECORDS.</source>
        <translation>请检查 LAYERHEAT_RECORDS。</translation>
    </message>
    <message>
        <source>Profile the model first.</source>
        <translation>请先对模型进行性能分析。</translation>
    </message>
    <message>
        <source>a text file, not a model</source>
        <translation>一个文本文件，不是模型</translation>
    </message>
    <message>
        <source>Export the model again.</source>
        <translation>请重新导出模型。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; has more than the limit of {} axes.</source>
        <translation>&apos;{0}&apos; 的轴数超过了 {1} 的上限。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; holds no shape.</source>
        <translation>&apos;{0}&apos; 中没有形状。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; in &apos;{}&apos; is not a size: every size must be a whole number.</source>
        <translation>&apos;{1}&apos; 中的 &apos;{0}&apos; 不是有效尺寸：每个尺寸都必须是整数。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a batch size from 1 to {}.</source>
        <translation>&apos;{0}&apos; 不是 1 到 {1} 之间的 Batch 大小。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a device.</source>
        <translation>&apos;{0}&apos; 不是设备。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a known value</source>
        <translation>“{0}”不是已知的值</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a number.</source>
        <translation>&apos;{0}&apos; 不是数字。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a size from 0 to {}.</source>
        <translation>“{0}”不是 0 到 {1} 之间的大小。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a size.</source>
        <translation>&apos;{0}&apos; 不是有效尺寸。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not an element type.</source>
        <translation>&apos;{0}&apos; 不是元素类型。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not the hash of a file.</source>
        <translation>&apos;{0}&apos; 不是文件的哈希值。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not the name of a host.</source>
        <translation>&apos;{0}&apos; 不是主机名。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is too large to count in 64 bits.</source>
        <translation>&apos;{0}&apos; 过大，超出 64 位计数范围。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; names no format.</source>
        <translation>&apos;{0}&apos; 不是任何一种格式。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; names no picture format.</source>
        <translation>无法从 &apos;{0}&apos; 判断图片格式。</translation>
    </message>
    <message>
        <source>({} such notes)</source>
        <translation>（共 {0} 条同类提示）</translation>
    </message>
    <message>
        <source>, one of {} parts</source>
        <translation>（共 {0} 个部分之一）</translation>
    </message>
    <message>
        <source>1×1 convolution</source>
        <translation>1×1 卷积</translation>
    </message>
    <message>
        <source>A configuration has no methods and no custom operators.</source>
        <translation>配置没有方法，也没有自定义算子。</translation>
    </message>
    <message>
        <source>A file of {} cannot hold several ranks.</source>
        <translation>{0} 的文件不能包含多个 rank。</translation>
    </message>
    <message>
        <source>A language model needs only its config.json beside it.</source>
        <translation>语言模型只需在旁边放上它的 config.json。</translation>
    </message>
    <message>
        <source>A language model&apos;s folder is trained in the type of its weights.</source>
        <translation>语言模型的文件夹按其权重的类型训练。</translation>
    </message>
    <message>
        <source>A prompt or a context applies to a language model&apos;s folder, a GGUF file, or an exported decoder with the input input_ids.</source>
        <translation>提示或上下文只适用于语言模型的文件夹、GGUF 文件或带有 input_ids 输入的已导出解码器。</translation>
    </message>
    <message>
        <source>A run needs at least {} of memory, past the limit of {}.</source>
        <translation>一次运行至少需要 {0} 内存，超过了 {1} 的上限。</translation>
    </message>
    <message>
        <source>A run without the profiler takes {}.</source>
        <translation>不使用分析器时，一次运行耗时 {}。</translation>
    </message>
    <message>
        <source>A saved language model keeps the types that it was saved with.</source>
        <translation>已保存的语言模型保持其保存时的类型。</translation>
    </message>
    <message>
        <source>A size is missing in &apos;{}&apos;.</source>
        <translation>&apos;{0}&apos; 中缺少一个尺寸。</translation>
    </message>
    <message>
        <source>A step has {} calls, so those with the same module, operator and shapes are one node.</source>
        <translation>一步有 {0} 次调用，因此模块、算子和形状相同的调用合为一个节点。</translation>
    </message>
    <message>
        <source>A tensor has {} axes, past the limit of {}.</source>
        <translation>某个张量有 {0} 个轴，超过了 {1} 的上限。</translation>
    </message>
    <message>
        <source>A trace has no weights, so params are unknown.</source>
        <translation>跟踪不含权重，因此参数量未知。</translation>
    </message>
    <message>
        <source>A trace of the CPU lacks what was allocated before it began.</source>
        <translation>CPU 的跟踪缺少其开始之前分配的内存。</translation>
    </message>
    <message>
        <source>A training step has no cache, and generates nothing.</source>
        <translation>训练步没有缓存，也不生成词元。</translation>
    </message>
    <message>
        <source>Accumulate the passes&apos; gradients.</source>
        <translation>请累积各次计算的梯度。</translation>
    </message>
    <message>
        <source>Achieved</source>
        <translation>实测性能</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>Active params</source>
        <translation>激活参数</translation>
    </message>
    <message>
        <source>All prompts</source>
        <translation>全部提示</translation>
    </message>
    <message>
        <source>An ONNX file fixes its types, and this one computes in {}, so it cannot run in {}.</source>
        <translation>ONNX 文件的类型是固定的，此文件以 {0} 计算，无法以 {1} 运行。</translation>
    </message>
    <message>
        <source>An optimizer, checkpointing and a rank apply only to a training step.</source>
        <translation>优化器、检查点和秩仅适用于训练步。</translation>
    </message>
    <message>
        <source>Any length fits.</source>
        <translation>任何长度都放得下。</translation>
    </message>
    <message>
        <source>Apply FSDP&apos;s fully_shard to each layer.</source>
        <translation>请对每一层应用 FSDP 的 fully_shard。</translation>
    </message>
    <message>
        <source>Arithmetic</source>
        <translation>运算格式</translation>
    </message>
    <message>
        <source>As in transformers, kv_b_proj expands every cached token in each step. Servers fold it into the queries, and need far fewer MACs.</source>
        <translation>与 transformers 相同，kv_b_proj 每一步都会展开所有缓存的词元。推理服务器会把它并入查询，所需的 MAC 少得多。</translation>
    </message>
    <message>
        <source>As it is, {} takes {} on {}.</source>
        <translation>{0} 原样在 {2} 上耗时 {1}。</translation>
    </message>
    <message>
        <source>As {}</source>
        <translation>按 {0} 计</translation>
    </message>
    <message>
        <source>Ask for fewer runs under Profile Settings.</source>
        <translation>请在“性能分析设置”中减少运行次数。</translation>
    </message>
    <message>
        <source>Assuming prompts of {} tokens.</source>
        <translation>假定提示为 {0} 个词元。</translation>
    </message>
    <message>
        <source>At these sizes the GPU would have run at {} times its peak speed.</source>
        <translation>按这些尺寸，GPU 的速度将是其峰值的 {} 倍。</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Autocast converts the weights in every run, which takes {} of the GPU&apos;s time. With fp16 or bf16 they stay converted.</source>
        <translation>autocast 每次运行都会转换权重，占 GPU 时间的 {}。使用 fp16 或 bf16 则只需转换一次。</translation>
    </message>
    <message>
        <source>B is faster by {}, or {}.</source>
        <translation>B 快 {0}，即 {1}。</translation>
    </message>
    <message>
        <source>B is in {} where A is in {}.</source>
        <translation>B 使用 {0}，而 A 使用 {1}。</translation>
    </message>
    <message>
        <source>B is slower by {}, or {}.</source>
        <translation>B 慢 {0}，即 {1}。</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Backward work of</source>
        <translation>反向计算属于</translation>
    </message>
    <message>
        <source>Barely fits</source>
        <translation>勉强放得下</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>Bound by: {} ({}).</source>
        <translation>瓶颈：{0}（{1}）。</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>CPU (the GPU waits)</source>
        <translation>CPU（GPU 在等待）</translation>
    </message>
    <message>
        <source>CUPTI, which times the kernels, cannot be loaded ({}).</source>
        <translation>无法加载用于内核计时的 CUPTI（{0}）。</translation>
    </message>
    <message>
        <source>CUPTI, which times the kernels, refuses to record ({}).</source>
        <translation>用于内核计时的 CUPTI 拒绝记录（{0}）。</translation>
    </message>
    <message>
        <source>Call gradient_checkpointing_enable(), or torch.utils.checkpoint on each layer.</source>
        <translation>请调用 gradient_checkpointing_enable()，或对每一层使用 torch.utils.checkpoint。</translation>
    </message>
    <message>
        <source>Call layerheat.profile in Python instead.</source>
        <translation>请改在 Python 中调用 layerheat.profile。</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Check its name and its permissions.</source>
        <translation>请检查其名称和权限。</translation>
    </message>
    <message>
        <source>Check that &apos;ssh {}&apos; logs in without asking anything.</source>
        <translation>请确认 &apos;ssh {0}&apos; 无需任何交互即可登录。</translation>
    </message>
    <message>
        <source>Check that CUPTI works here and that no other profiler runs, or pass device=&quot;cpu&quot;.</source>
        <translation>请确认 CUPTI 在此可用且没有其他分析器在运行，或传入 device=&quot;cpu&quot;。</translation>
    </message>
    <message>
        <source>Check that it is installed there, and on the PATH that ssh gets.</source>
        <translation>请检查它是否已安装在那台机器上，并且位于 ssh 获得的 PATH 中。</translation>
    </message>
    <message>
        <source>Check that the folder for temporary files has room.</source>
        <translation>请检查临时文件夹是否还有空间。</translation>
    </message>
    <message>
        <source>Choose Prompt or Decoding, and the tokens, in the toolbar.</source>
        <translation>请在工具栏中选择提示或解码，以及词元数。</translation>
    </message>
    <message>
        <source>Choose a GPU under Device.</source>
        <translation>请在“设备”中选择一款 GPU。</translation>
    </message>
    <message>
        <source>Choose a file inside it.</source>
        <translation>请选择其中的一个文件。</translation>
    </message>
    <message>
        <source>Choose an ONNX, TorchScript, .pt2 or GGUF file, a language model&apos;s folder or a trace.</source>
        <translation>请选择 ONNX、TorchScript、.pt2 或 GGUF 文件，语言模型的文件夹，或跟踪文件。</translation>
    </message>
    <message>
        <source>Choose full tuning.</source>
        <translation>请选择全量微调。</translation>
    </message>
    <message>
        <source>Choose one of: {}.</source>
        <translation>请从以下选择：{0}。</translation>
    </message>
    <message>
        <source>Choose the JSON file that one of them wrote, or trtexec&apos;s log.</source>
        <translation>请选择其中之一写出的 JSON 文件，或 trtexec 的日志。</translation>
    </message>
    <message>
        <source>Choose the model that was traced, or open the trace alone.</source>
        <translation>请选择被跟踪的模型，或单独打开跟踪文件。</translation>
    </message>
    <message>
        <source>Close other profilers, and check with &apos;layerheat doctor&apos; that CUPTI matches the driver; or choose CPU under Device.</source>
        <translation>请关闭其他性能分析器，并用 &apos;layerheat doctor&apos; 检查 CUPTI 是否与驱动匹配；或在“设备”中选择 CPU。</translation>
    </message>
    <message>
        <source>Close other profilers, and check with &apos;layerheat doctor&apos; that the driver supports CUDA {}.</source>
        <translation>请关闭其他性能分析器，并用 &apos;layerheat doctor&apos; 检查驱动是否支持 CUDA {0}。</translation>
    </message>
    <message>
        <source>Close other programs.</source>
        <translation>请关闭其他程序。</translation>
    </message>
    <message>
        <source>Close some modules.</source>
        <translation>请折叠部分模块。</translation>
    </message>
    <message>
        <source>Compare the two models themselves.</source>
        <translation>请直接比较这两个模型。</translation>
    </message>
    <message>
        <source>Compare the two, or open a model.</source>
        <translation>请比较两者，或打开一个模型。</translation>
    </message>
    <message>
        <source>Convert the model again, or open its config.json.</source>
        <translation>请重新转换模型，或打开它的 config.json。</translation>
    </message>
    <message>
        <source>Copy the folder again, or tune the model again.</source>
        <translation>请重新复制该文件夹，或重新调优模型。</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Costliest</source>
        <translation>开销最大</translation>
    </message>
    <message>
        <source>Damaged events were left out, so times and counts may be too low: {}.</source>
        <translation>已略过损坏的事件，时间和计数可能偏低：{0}。</translation>
    </message>
    <message>
        <source>Decoding</source>
        <translation>解码</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>DistributedDataParallel is counted as its module, without the exchange of gradients.</source>
        <translation>DistributedDataParallel 按其内部模块统计，不含梯度交换。</translation>
    </message>
    <message>
        <source>Download it into the same folder.</source>
        <translation>请把它下载到同一文件夹。</translation>
    </message>
    <message>
        <source>Download the file again.</source>
        <translation>请重新下载该文件。</translation>
    </message>
    <message>
        <source>Drop the layer file here, or open the ONNX model and drop this file onto it.</source>
        <translation>请将层文件拖到此处，或打开 ONNX 模型并将此文件拖到其上。</translation>
    </message>
    <message>
        <source>Drop the trace onto the model first.</source>
        <translation>请先将跟踪文件拖到模型上。</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>Expected a LayerHeat message, but got &apos;{}&apos;. Something else writes to the worker&apos;s output.</source>
        <translation>应收到 LayerHeat 消息，实际收到 &apos;{0}&apos;。有其他程序在向工作进程的输出写入内容。</translation>
    </message>
    <message>
        <source>Export both files from one engine.</source>
        <translation>请从同一个引擎导出两个文件。</translation>
    </message>
    <message>
        <source>Export it again with trtexec --exportProfile.</source>
        <translation>请用 trtexec --exportProfile 重新导出。</translation>
    </message>
    <message>
        <source>Export it with its past keys and values, and their length dynamic.</source>
        <translation>请连同过去的键和值一起导出，并让其长度为动态。</translation>
    </message>
    <message>
        <source>Export it with trtexec --exportLayerInfo, of an engine that was built with --profilingVerbosity=detailed.</source>
        <translation>请对以 --profilingVerbosity=detailed 构建的引擎使用 trtexec --exportLayerInfo 导出。</translation>
    </message>
    <message>
        <source>Export the model again with PyTorch 2.9 or newer. If only this file is left, load it with torch.export.load in the PyTorch that wrote it, and save it with torch.onnx.export(program, dynamo=True).</source>
        <translation>请用 PyTorch 2.9 或更新版本重新导出模型。如果只剩下此文件，请在写出它的 PyTorch 中用 torch.export.load 加载，再用 torch.onnx.export(program, dynamo=True) 保存。</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>First token</source>
        <translation>首个词元</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>能否放下</translation>
    </message>
    <message>
        <source>Fit in {}</source>
        <translation>只需 {0}</translation>
    </message>
    <message>
        <source>For {}, the least that counts as agreeing is {}.</source>
        <translation>对于 {0}，至少达到 {1} 才算一致。</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>Fourier transform</source>
        <translation>傅里叶变换</translation>
    </message>
    <message>
        <source>Freeze the weights, and train adapters.</source>
        <translation>请冻结权重并训练适配器。</translation>
    </message>
    <message>
        <source>Full tuning has no rank.</source>
        <translation>全量微调没有秩。</translation>
    </message>
    <message>
        <source>Fused with</source>
        <translation>融合对象</translation>
    </message>
    <message>
        <source>GPUs without NVLink are taken to be joined by PCIe alone.</source>
        <translation>假定没有 NVLink 的 GPU 仅通过 PCIe 相连。</translation>
    </message>
    <message>
        <source>Give both the same shapes.</source>
        <translation>请为两者设置相同的形状。</translation>
    </message>
    <message>
        <source>Give it in {}, without quotes.</source>
        <translation>请以 {} 为单位填写，不要加引号。</translation>
    </message>
    <message>
        <source>Give its length as that of a prompt.</source>
        <translation>请以提示长度的形式给出其长度。</translation>
    </message>
    <message>
        <source>Give the optimizer fused=True.</source>
        <translation>请为优化器设置 fused=True。</translation>
    </message>
    <message>
        <source>Held at the peak</source>
        <translation>峰值时占用</translation>
    </message>
    <message>
        <source>If it depends on {}, type {}=NUMBER under Inputs.</source>
        <translation>如果它取决于 {0}，请在“输入”中填写 {1}=数值。</translation>
    </message>
    <message>
        <source>If it is a trace or a log, save it as UTF-8.</source>
        <translation>如果它是跟踪文件或日志，请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>If it is a trace, unpack it with gunzip, and open that.</source>
        <translation>如果它是跟踪文件，请用 gunzip 解压后打开。</translation>
    </message>
    <message>
        <source>If it needs other inputs, type them under Inputs, or start LayerHeat with --data.</source>
        <translation>如需其他输入，请在“输入”中填写，或用 --data 启动 LayerHeat。</translation>
    </message>
    <message>
        <source>If it needs real inputs, start LayerHeat with --data.</source>
        <translation>如需真实输入，请用 --data 启动 LayerHeat。</translation>
    </message>
    <message>
        <source>If its 0 stands for any size, type the shape under Inputs.</source>
        <translation>如果其中的 0 表示任意尺寸，请在“输入”中填写形状。</translation>
    </message>
    <message>
        <source>If this names a model on a hub, download its config.json, and open that. The weights are not needed.</source>
        <translation>如果这是模型库中某个模型的名称，请下载它的 config.json 并打开该文件。不需要权重。</translation>
    </message>
    <message>
        <source>In Python, pass the module with optimizer=&quot;adamw&quot;.</source>
        <translation>请在 Python 中传入模块，并设置 optimizer=&quot;adamw&quot;。</translation>
    </message>
    <message>
        <source>In a recorded block, a compiled module has no modules inside it.</source>
        <translation>在记录的代码块中，编译后的模块内部没有模块。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; cannot be {}: the export ties that size to {}, which it allows from {} to {}.</source>
        <translation>输入 &apos;{0}&apos; 不能是 {1}：导出时该尺寸绑定到 {2}，允许范围为 {3} 到 {4}。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; expects {} axes, {}, but {} has {}.</source>
        <translation>输入 &apos;{0}&apos; 应有 {1} 个轴（{2}），但 {3} 有 {4} 个。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; expects {}, and &apos;{}&apos; is set to {}, so {} does not fit.</source>
        <translation>输入 &apos;{0}&apos; 应为 {1}，且 &apos;{2}&apos; 已设为 {3}，因此 {4} 不匹配。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; expects {}, so {} does not fit: the file fixes axis {} at {}.</source>
        <translation>输入 &apos;{0}&apos; 应为 {1}，{2} 不匹配：文件将轴 {3} 固定为 {4}。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; has the shape {}, but {} gives {}.</source>
        <translation>输入 &apos;{0}&apos; 的形状是 {1}，但{2}包含 {3}。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; is given twice.</source>
        <translation>输入 &apos;{0}&apos; 给出了两次。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; is of type {}, for which no values can be made. The model can be counted, but not run.</source>
        <translation>输入 &apos;{0}&apos; 的类型为 {1}，无法为其生成值。模型可以计数，但无法运行。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; is {} in the file, not {}.</source>
        <translation>文件中输入 &apos;{0}&apos; 为 {1}，而不是 {2}。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; is {}, but its data is {}.</source>
        <translation>输入 &apos;{0}&apos; 为 {1}，但其数据为 {2}。</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; of {} is past the limit of {} for a run.</source>
        <translation>输入 &apos;{0}&apos;（{1}）超过了单次运行 {2} 的上限。</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Install 1.{} or newer.</source>
        <translation>请安装 1.{0} 或更新版本。</translation>
    </message>
    <message>
        <source>Install onnxruntime-gpu, or a PyTorch for CUDA, in its place.</source>
        <translation>请改为安装 onnxruntime-gpu 或支持 CUDA 的 PyTorch。</translation>
    </message>
    <message>
        <source>Install torch with pip, in one of these versions: {}.</source>
        <translation>请用 pip 安装以下任一版本的 torch：{0}。</translation>
    </message>
    <message>
        <source>It can be counted, but not run. Export it with standard operators only.</source>
        <translation>可以统计它，但无法运行。请只用标准算子导出。</translation>
    </message>
    <message>
        <source>It does not fit the {} of the {}.</source>
        <translation>{1} 的 {0} 放不下它。</translation>
    </message>
    <message>
        <source>It fits the {} of the {}.</source>
        <translation>{1} 的 {0} 放得下它。</translation>
    </message>
    <message>
        <source>It has an argument of the kind &apos;{}&apos;.</source>
        <translation>它有一个 &apos;{0}&apos; 类型的参数。</translation>
    </message>
    <message>
        <source>It lists no files of weights.</source>
        <translation>其中没有列出权重文件。</translation>
    </message>
    <message>
        <source>It needs a custom class ({}).</source>
        <translation>它需要自定义类（{0}）。</translation>
    </message>
    <message>
        <source>It needs custom operators ({}).</source>
        <translation>它需要自定义算子（{0}）。</translation>
    </message>
    <message>
        <source>Its JSON nests deeper than the limit of {} levels.</source>
        <translation>其 JSON 的嵌套超过了 {0} 层的上限。</translation>
    </message>
    <message>
        <source>Its calls nest deeper than the limit of {} levels.</source>
        <translation>其调用的嵌套超过了 {0} 层的上限。</translation>
    </message>
    <message>
        <source>Its class {} is in the folder&apos;s own code, which LayerHeat never runs.</source>
        <translation>它的类 {0} 位于文件夹自带的代码中，而 LayerHeat 从不运行这些代码。</translation>
    </message>
    <message>
        <source>Its gradients are not counted.</source>
        <translation>其梯度未计入。</translation>
    </message>
    <message>
        <source>Its header is incomplete or damaged ({}).</source>
        <translation>文件头不完整或已损坏（{0}）。</translation>
    </message>
    <message>
        <source>Its keys are: {}.</source>
        <translation>可用的键：{0}。</translation>
    </message>
    <message>
        <source>Its modules nest deeper than the limit of {} levels.</source>
        <translation>其模块的嵌套超过了 {0} 层的上限。</translation>
    </message>
    <message>
        <source>Its other {} is unaccounted for.</source>
        <translation>其余 {} 无法归因。</translation>
    </message>
    <message>
        <source>Its setting {} is {}, but must be {}.</source>
        <translation>设置 {0} 为 {1}，但必须是{2}。</translation>
    </message>
    <message>
        <source>Its sizes come to more than the limit of 10¹⁵ params.</source>
        <translation>这些尺寸合计超过 10¹⁵ 个参数的上限。</translation>
    </message>
    <message>
        <source>Its subgraphs nest deeper than the limit of {} levels.</source>
        <translation>其子图的嵌套超过了 {0} 层的上限。</translation>
    </message>
    <message>
        <source>Its weight &apos;{}&apos; is pickled, or in the layout of PyTorch 2.8.</source>
        <translation>其权重 &apos;{0}&apos; 以 pickle 或 PyTorch 2.8 的格式保存。</translation>
    </message>
    <message>
        <source>Kernel hints</source>
        <translation>内核提示</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Layer {} of the profile has no name, or no valid time.</source>
        <translation>性能数据的第 {0} 层没有名称或没有有效的时间。</translation>
    </message>
    <message>
        <source>LayerHeat reads TorchScript, runs .pt2 and measures limits with PyTorch {}, and {} is installed.</source>
        <translation>LayerHeat 使用 PyTorch {0} 读取 TorchScript、运行 .pt2 并测量上限，而已安装的是 {1}。</translation>
    </message>
    <message>
        <source>Layers: {} the same, {} changed, {} added, {} removed.</source>
        <translation>层：{0} 个相同，{1} 个已更改，{2} 个新增，{3} 个已移除。</translation>
    </message>
    <message>
        <source>Leave out one of the two options.</source>
        <translation>请去掉这两个选项中的一个。</translation>
    </message>
    <message>
        <source>LibTorch cannot load it: {}. The file may be incomplete or damaged, or from a newer PyTorch; save it again.</source>
        <translation>LibTorch 无法加载：{0}。文件可能不完整、已损坏或来自更新的 PyTorch；请重新保存。</translation>
    </message>
    <message>
        <source>LibTorch failed: {}.</source>
        <translation>LibTorch 出错：{0}。</translation>
    </message>
    <message>
        <source>LibTorch needs CUDA {}.{}, and cannot use the driver ({}).</source>
        <translation>LibTorch 需要 CUDA {0}.{1}，无法使用当前驱动（{2}）。</translation>
    </message>
    <message>
        <source>LoRA</source>
        <translation>LoRA</translation>
    </message>
    <message>
        <source>Load the model quantized, as for QLoRA.</source>
        <translation>请像 QLoRA 那样加载量化后的模型。</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Memory read</source>
        <translation>内存读取量</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>More than {} GPUs are taken to be joined by a network of 400 Gbit/s each. Servers mostly split such a model in other ways too.</source>
        <translation>超过 {0} 个 GPU 时，假定它们通过每个 400 Gbit/s 的网络相连。服务器通常还会用其他方式拆分这样的模型。</translation>
    </message>
    <message>
        <source>Most of that is in {}.</source>
        <translation>其中大部分在 {0}。</translation>
    </message>
    <message>
        <source>Most of that is the GPU&apos;s idle time.</source>
        <translation>其中大部分是 GPU 的空闲时间。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Name the parts as in model-00001{}.</source>
        <translation>请按 model-00001{0} 的形式命名各部分。</translation>
    </message>
    <message>
        <source>Needs {} GPUs</source>
        <translation>需要 {0} 个 GPU</translation>
    </message>
    <message>
        <source>Needs {} GPUs or more</source>
        <translation>至少需要 {0} 个 GPU</translation>
    </message>
    <message>
        <source>No clear difference</source>
        <translation>无明显差异</translation>
    </message>
    <message>
        <source>No cost rule for {} ({}), so the totals are lower bounds.</source>
        <translation>{0} 没有计数规则（{1}），因此总计只是下界。</translation>
    </message>
    <message>
        <source>No cost rule for {}, so the totals are lower bounds.</source>
        <translation>{0} 没有开销规则，因此总计为下界。</translation>
    </message>
    <message>
        <source>No layer stands out: the costliest, {}, has {} of the {}.</source>
        <translation>没有突出的层：开销最大的 {} 占 {}（{}）。</translation>
    </message>
    <message>
        <source>No layer takes much longer than predicted.</source>
        <translation>没有哪一层明显慢于预测。</translation>
    </message>
    <message>
        <source>No library provides the custom operator {}, so shapes after it are unknown.</source>
        <translation>没有库提供自定义算子 {0}，其后的形状未知。</translation>
    </message>
    <message>
        <source>No library provides the operator {}.</source>
        <translation>没有库提供算子 {0}。</translation>
    </message>
    <message>
        <source>No node has a known cost, so no time can be predicted.</source>
        <translation>所有节点的开销均未知，因此无法预测时间。</translation>
    </message>
    <message>
        <source>No output is a tensor of numbers, so none can be compared.</source>
        <translation>没有任何输出是数值张量，因此无法比较。</translation>
    </message>
    <message>
        <source>No published peaks of {} are known, so there is no roofline.</source>
        <translation>没有 {0} 的公开峰值，因此没有屋顶线。</translation>
    </message>
    <message>
        <source>No rate</source>
        <translation>无速率</translation>
    </message>
    <message>
        <source>No runtime can run a model in the format {}.</source>
        <translation>没有运行时能运行 {0} 格式的模型。</translation>
    </message>
    <message>
        <source>No size is given.</source>
        <translation>未给出大小。</translation>
    </message>
    <message>
        <source>No temporary folder could be made: {}.</source>
        <translation>无法创建临时文件夹：{0}。</translation>
    </message>
    <message>
        <source>No usual change makes the step fit, not even more GPUs.</source>
        <translation>常用的改动都无法放下这一步，增加 GPU 也不行。</translation>
    </message>
    <message>
        <source>No worker could be reached on {}.</source>
        <translation>无法连接到 {0} 上的工作进程。</translation>
    </message>
    <message>
        <source>Nonzero MACs</source>
        <translation>非零 MACs</translation>
    </message>
    <message>
        <source>Not all of its activations are counted.</source>
        <translation>其激活未全部计入。</translation>
    </message>
    <message>
        <source>Not all of its weights are counted.</source>
        <translation>其权重未全部计入。</translation>
    </message>
    <message>
        <source>Not compared</source>
        <translation>未比较</translation>
    </message>
    <message>
        <source>Not even a batch of 1 fits.</source>
        <translation>连批大小 1 也放不下。</translation>
    </message>
    <message>
        <source>Not even one token fits.</source>
        <translation>连一个词元也放不下。</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot be loaded: {}.</source>
        <translation>无法加载 ONNX Runtime：{0}。</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot run the model: {}.</source>
        <translation>ONNX Runtime 无法运行该模型：{0}。</translation>
    </message>
    <message>
        <source>ONNX Runtime lacks an operator of this model: {}.</source>
        <translation>ONNX Runtime 缺少此模型的一个算子：{0}。</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profile has no edges and no attributes, so the counts are unknown.</source>
        <translation>ONNX Runtime 的性能数据没有边和属性，因此计数未知。</translation>
    </message>
    <message>
        <source>Of B&apos;s quantized layers, {} ran in floating point.</source>
        <translation>B 的量化层中有 {0} 个以浮点运行。</translation>
    </message>
    <message>
        <source>Of the {} quantized layers, {} ran in floating point, because the runtime fused no integer kernel there: {}.</source>
        <translation>在 {0} 个量化层中，有 {1} 个以浮点运行，因为运行时未在那里融合出整数内核：{2}。</translation>
    </message>
    <message>
        <source>On one GPU: {}</source>
        <translation>在一个 GPU 上：{0}</translation>
    </message>
    <message>
        <source>One GPU&apos;s share of the weights is not known.</source>
        <translation>单个 GPU 分到的权重份额未知。</translation>
    </message>
    <message>
        <source>One entry of the file is larger than the limit of {}.</source>
        <translation>文件中有一项超过了 {0} 的上限。</translation>
    </message>
    <message>
        <source>One profiled run.</source>
        <translation>一次带性能分析的运行。</translation>
    </message>
    <message>
        <source>One run makes more than the {} calls that ONNX Runtime records.</source>
        <translation>单次运行就超过了 ONNX Runtime 能记录的 {0} 次调用。</translation>
    </message>
    <message>
        <source>Only a language model&apos;s folder or a GGUF file can be counted in training.</source>
        <translation>只有语言模型的文件夹或 GGUF 文件可以按训练计算。</translation>
    </message>
    <message>
        <source>Only the graph can be written for Graphviz.</source>
        <translation>只有计算图可以导出为 Graphviz 格式。</translation>
    </message>
    <message>
        <source>Only the weights can tell whether the head is tied to the embedding. It is counted as tied, so the params are a lower bound.</source>
        <translation>只有权重才能表明输出头是否与嵌入绑定。这里按绑定计算，因此参数量只是下限。</translation>
    </message>
    <message>
        <source>Open a model that was saved with its weights.</source>
        <translation>请打开连同权重一起保存的模型。</translation>
    </message>
    <message>
        <source>Open it alone.</source>
        <translation>请单独打开它。</translation>
    </message>
    <message>
        <source>Open its model, {}, instead.</source>
        <translation>请改为打开其模型 {0}。</translation>
    </message>
    <message>
        <source>Open one of the folders in its snapshots.</source>
        <translation>请打开其 snapshots 中的一个文件夹。</translation>
    </message>
    <message>
        <source>Open one of them.</source>
        <translation>请打开其中一个。</translation>
    </message>
    <message>
        <source>Open the ONNX model, and drop this file onto it.</source>
        <translation>请打开 ONNX 模型，并将此文件拖到其上。</translation>
    </message>
    <message>
        <source>Open the config.json that transformers saved.</source>
        <translation>请打开 transformers 保存的 config.json。</translation>
    </message>
    <message>
        <source>Open the file of --exportProfile, and drop this one onto it.</source>
        <translation>请打开 --exportProfile 的文件，并将此文件拖到其上。</translation>
    </message>
    <message>
        <source>Open the file that one rank wrote.</source>
        <translation>请打开单个 rank 写出的文件。</translation>
    </message>
    <message>
        <source>Open the folder, or a file of the model&apos;s own weights.</source>
        <translation>请打开该文件夹，或该模型自己的权重文件。</translation>
    </message>
    <message>
        <source>Open the language model that it belongs to.</source>
        <translation>请打开它所属的语言模型。</translation>
    </message>
    <message>
        <source>Open the language model&apos;s folder.</source>
        <translation>请打开语言模型的文件夹。</translation>
    </message>
    <message>
        <source>Open the model from before its quantization or conversion.</source>
        <translation>请打开量化或转换之前的模型。</translation>
    </message>
    <message>
        <source>Open the model that was traced.</source>
        <translation>请打开被跟踪的模型。</translation>
    </message>
    <message>
        <source>Open the model&apos;s own file.</source>
        <translation>请打开模型本身的文件。</translation>
    </message>
    <message>
        <source>Open the trace alone to see them.</source>
        <translation>单独打开跟踪文件即可查看。</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Operator on the CPU</source>
        <translation>CPU 上的算子</translation>
    </message>
    <message>
        <source>Operators that run on the CPU take {}: {}.</source>
        <translation>在 CPU 上运行的算子耗时 {0}：{1}。</translation>
    </message>
    <message>
        <source>Opsets</source>
        <translation>算子集</translation>
    </message>
    <message>
        <source>Or choose a GPU under Device, to predict its times.</source>
        <translation>或在“设备”中选择一个 GPU 来预测其时间。</translation>
    </message>
    <message>
        <source>Or describe it in a JSON file.</source>
        <translation>或在 JSON 文件中描述它。</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Outputs agree</source>
        <translation>输出一致</translation>
    </message>
    <message>
        <source>Outputs differ</source>
        <translation>输出不一致</translation>
    </message>
    <message>
        <source>Overlap them with computing, or use fewer GPUs. They also last until the slowest rank arrives, so compare the ranks.</source>
        <translation>请让它们与计算重叠，或减少 GPU 数量。它们还要等最慢的 rank 到达，因此请比较各个 rank。</translation>
    </message>
    <message>
        <source>Pad that size to {}.</source>
        <translation>请将该尺寸填充到 {0}。</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Pass it to layerheat.profile to see them.</source>
        <translation>将其传给 layerheat.profile 即可查看。</translation>
    </message>
    <message>
        <source>Pass the module that was captured.</source>
        <translation>请传入被捕获的模块。</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>峰值内存</translation>
    </message>
    <message>
        <source>Peak memory is the sum of each GPU&apos;s peak: {}.</source>
        <translation>峰值内存是各 GPU 峰值之和：{0}。</translation>
    </message>
    <message>
        <source>Possible saving</source>
        <translation>可节省</translation>
    </message>
    <message>
        <source>Producer</source>
        <translation>生成工具</translation>
    </message>
    <message>
        <source>Profile in a new process for the true latency.</source>
        <translation>请在新进程中分析以得到真实延迟。</translation>
    </message>
    <message>
        <source>Profile it in Python, with layerheat.profile, or export it to ONNX.</source>
        <translation>请在 Python 中用 layerheat.profile 测量，或把它导出为 ONNX。</translation>
    </message>
    <message>
        <source>Profile the model with LayerHeat, or with an ONNX Runtime that was built with --enable_cuda_profiling.</source>
        <translation>请用 LayerHeat，或用以 --enable_cuda_profiling 构建的 ONNX Runtime 测量该模型。</translation>
    </message>
    <message>
        <source>Profile them first.</source>
        <translation>请先对两者进行性能分析。</translation>
    </message>
    <message>
        <source>Profile with several batch sizes, such as 1, 8, 32, or sizes of a named dimension, such as seq=128, 512.</source>
        <translation>请用多个批大小（如 1, 8, 32）或某个命名维度的多个大小（如 seq=128, 512）进行性能分析。</translation>
    </message>
    <message>
        <source>Put it in quotes.</source>
        <translation>请给它加上引号。</translation>
    </message>
    <message>
        <source>Put its safetensors files into the same folder.</source>
        <translation>请将其 safetensors 文件放入同一文件夹。</translation>
    </message>
    <message>
        <source>PyTorch has no tensors of type {}.</source>
        <translation>PyTorch 没有 {0} 类型的张量。</translation>
    </message>
    <message>
        <source>PyTorch {} wrote it.</source>
        <translation>它由 PyTorch {0} 写入。</translation>
    </message>
    <message>
        <source>Python code</source>
        <translation>Python 代码</translation>
    </message>
    <message>
        <source>Python takes {} between {} small operators.</source>
        <translation>Python 在 {1} 个小算子之间耗时 {0}。</translation>
    </message>
    <message>
        <source>Quantized weights cannot be trained.</source>
        <translation>量化权重无法训练。</translation>
    </message>
    <message>
        <source>RMS norm</source>
        <translation>RMS 归一化</translation>
    </message>
    <message>
        <source>Ran as</source>
        <translation>运行为</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Read by</source>
        <translation>读取者</translation>
    </message>
    <message>
        <source>Read it with the onnx package.</source>
        <translation>请使用 onnx 包读取。</translation>
    </message>
    <message>
        <source>Reading TorchScript and running .pt2 need PyTorch, which is not installed.</source>
        <translation>读取 TorchScript 和运行 .pt2 需要 PyTorch，但尚未安装。</translation>
    </message>
    <message>
        <source>Receptive field</source>
        <translation>感受野</translation>
    </message>
    <message>
        <source>Record fewer steps.</source>
        <translation>请减少记录的步数。</translation>
    </message>
    <message>
        <source>Record it with ProfilerActivity.CPU too, record_shapes=True and with_stack=True.</source>
        <translation>记录时请加上 ProfilerActivity.CPU、record_shapes=True 和 with_stack=True。</translation>
    </message>
    <message>
        <source>Record it with ProfilerActivity.CUDA among the activities.</source>
        <translation>记录时请在 activities 中加入 ProfilerActivity.CUDA。</translation>
    </message>
    <message>
        <source>Record it with PyTorch 2.1 or newer.</source>
        <translation>请用 PyTorch 2.1 或更新版本记录。</translation>
    </message>
    <message>
        <source>Record it with record_shapes=True.</source>
        <translation>请用 record_shapes=True 记录。</translation>
    </message>
    <message>
        <source>Record the trace again.</source>
        <translation>请重新记录跟踪文件。</translation>
    </message>
    <message>
        <source>Record the trace with record_shapes=True, or open the model that was traced.</source>
        <translation>请用 record_shapes=True 记录跟踪，或打开被跟踪的模型。</translation>
    </message>
    <message>
        <source>Record with with_stack=True to see the function.</source>
        <translation>用 with_stack=True 录制即可看到函数。</translation>
    </message>
    <message>
        <source>Reload it.</source>
        <translation>请重新加载。</translation>
    </message>
    <message>
        <source>Reload the model, or download it again.</source>
        <translation>请重新加载模型，或重新下载。</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Replace them with operators, types or an opset that the GPU&apos;s provider supports.</source>
        <translation>请改用 GPU 执行提供程序支持的算子、类型或 opset。</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Run &apos;pip install onnxruntime&apos;, or &apos;pip install onnxruntime-gpu&apos; for a GPU.</source>
        <translation>请运行“pip install onnxruntime”；使用 GPU 则运行“pip install onnxruntime-gpu”。</translation>
    </message>
    <message>
        <source>Run the model in {}, and check its outputs.</source>
        <translation>请以 {0} 运行模型，并检查其输出。</translation>
    </message>
    <message>
        <source>Run the model inside torch.profiler.profile, and save that with export_chrome_trace.</source>
        <translation>请在 torch.profiler.profile 中运行模型，并用 export_chrome_trace 保存。</translation>
    </message>
    <message>
        <source>Run the session before end_profiling.</source>
        <translation>请在 end_profiling 之前运行会话。</translation>
    </message>
    <message>
        <source>Run trtexec with --dumpProfile or --exportProfile=FILE, and with --separateProfileRun.</source>
        <translation>运行 trtexec 时请加上 --dumpProfile 或 --exportProfile=文件，以及 --separateProfileRun。</translation>
    </message>
    <message>
        <source>Running an ONNX model needs ONNX Runtime, which is not installed.</source>
        <translation>运行 ONNX 模型需要 ONNX Runtime，但尚未安装。</translation>
    </message>
    <message>
        <source>Save it with PyTorch {}.{} or older.</source>
        <translation>请用 PyTorch {0}.{1} 或更早的版本保存。</translation>
    </message>
    <message>
        <source>Save the arrays under the inputs&apos; names: {}.</source>
        <translation>请以输入的名称保存这些数组：{0}。</translation>
    </message>
    <message>
        <source>Save the data as {}.</source>
        <translation>请将数据保存为 {0}。</translation>
    </message>
    <message>
        <source>Save {}</source>
        <translation>节省 {0}</translation>
    </message>
    <message>
        <source>Saved for backward</source>
        <translation>为反向保存</translation>
    </message>
    <message>
        <source>Saved from</source>
        <translation>保存自</translation>
    </message>
    <message>
        <source>Set the provider&apos;s option enable_cuda_graph, or use a larger batch.</source>
        <translation>请设置执行提供程序的选项 enable_cuda_graph，或增大批大小。</translation>
    </message>
    <message>
        <source>Set the provider&apos;s option prefer_nhwc.</source>
        <translation>请设置执行提供程序的选项 prefer_nhwc。</translation>
    </message>
    <message>
        <source>Set torch._inductor.config.cpp.enable_kernel_profile to time each.</source>
        <translation>设置 torch._inductor.config.cpp.enable_kernel_profile 可分别计时。</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Several GPUs and generated tokens apply only to a language model&apos;s folder or a GGUF file.</source>
        <translation>多个 GPU 和生成的词元数仅适用于语言模型的文件夹或 GGUF 文件。</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Shorten the warm-up under Profile Settings, or use smaller inputs.</source>
        <translation>请在“性能分析设置”中减少预热次数，或减小输入。</translation>
    </message>
    <message>
        <source>Signal-to-noise</source>
        <translation>信噪比</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>签名</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Size of {}</source>
        <translation>{} 的大小</translation>
    </message>
    <message>
        <source>Slower than predicted: {}.</source>
        <translation>慢于预测：{0}。</translation>
    </message>
    <message>
        <source>Some counts are lower bounds, so their difference is unknown.</source>
        <translation>部分计数只是下界，因此其差异未知。</translation>
    </message>
    <message>
        <source>Some input sizes were assumed: {}.</source>
        <translation>部分输入尺寸采用了假定值：{0}。</translation>
    </message>
    <message>
        <source>Some launches have no kernel in the trace, so their time is missing or shown as idle: {}.</source>
        <translation>部分启动在跟踪中没有对应的内核，其时间缺失或显示为空闲：{0}。</translation>
    </message>
    <message>
        <source>Some weights are of a subclass of Tensor, as quantized ones often are. The file does not say how many bytes they take.</source>
        <translation>部分权重属于 Tensor 的子类，量化权重常常如此。文件没有说明它们占用多少字节。</translation>
    </message>
    <message>
        <source>Source line</source>
        <translation>源代码行</translation>
    </message>
    <message>
        <source>Speed of {}</source>
        <translation>{} 的速度</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>波动范围</translation>
    </message>
    <message>
        <source>Start LayerHeat with --method and one of: {}.</source>
        <translation>请在启动 LayerHeat 时用 --method 选择其一：{0}。</translation>
    </message>
    <message>
        <source>Start LayerHeat with --ops-library and its library.</source>
        <translation>请在启动 LayerHeat 时用 --ops-library 指定其库。</translation>
    </message>
    <message>
        <source>Start LayerHeat with --ops-library and the library that holds it.</source>
        <translation>请在启动 LayerHeat 时用 --ops-library 指定包含它的库。</translation>
    </message>
    <message>
        <source>Start LayerHeat with --ops-library and the library that holds them.</source>
        <translation>请在启动 LayerHeat 时用 --ops-library 指定包含它们的库。</translation>
    </message>
    <message>
        <source>Start LayerHeat with a model, and pass it with --data.</source>
        <translation>请在启动 LayerHeat 时用 --data 将它与模型一起传入。</translation>
    </message>
    <message>
        <source>Start LayerHeat without --method.</source>
        <translation>启动 LayerHeat 时请去掉 --method。</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Step {}.</source>
        <translation>第 {0} 步。</translation>
    </message>
    <message>
        <source>Synchronization</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Synchronize before the profiler stops, and record fewer steps.</source>
        <translation>请在分析器停止前同步，并减少记录的步数。</translation>
    </message>
    <message>
        <source>TF32 in convolutions and recurrent layers</source>
        <translation>卷积和循环层使用 TF32</translation>
    </message>
    <message>
        <source>TF32 in products, convolutions and recurrent layers</source>
        <translation>矩阵乘法、卷积和循环层使用 TF32</translation>
    </message>
    <message>
        <source>Tactic</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>TensorRT&apos;s layers have no schema.</source>
        <translation>TensorRT 的层没有模式定义。</translation>
    </message>
    <message>
        <source>That adds about {} to a step of {} (predicted).</source>
        <translation>这会使 {1} 的一步增加约 {0}（预测）。</translation>
    </message>
    <message>
        <source>That adds up to {} to a step of {} (predicted), and each GPU takes a batch of its own.</source>
        <translation>这会使 {1} 的一步至多增加 {0}（预测），且每个 GPU 处理各自的批次。</translation>
    </message>
    <message>
        <source>That is usual for a first call, or for new sizes. Warm up, and keep the sizes the same.</source>
        <translation>首次调用或遇到新尺寸时这很常见。请先预热，并保持尺寸不变。</translation>
    </message>
    <message>
        <source>That leaves {} for CUDA&apos;s own context and for gaps between blocks, which can be too little.</source>
        <translation>仅剩 {0} 供 CUDA 自身的上下文和内存块之间的空隙使用，可能不够。</translation>
    </message>
    <message>
        <source>That leaves {} for CUDA&apos;s own context, which can be too little.</source>
        <translation>留给 CUDA 自身上下文的只有 {0}，可能不够。</translation>
    </message>
    <message>
        <source>That takes no longer.</source>
        <translation>这不会增加耗时。</translation>
    </message>
    <message>
        <source>That takes the backend Inductor, and PyTorch 2.10 or newer.</source>
        <translation>这需要 Inductor 后端以及 PyTorch 2.10 或更新版本。</translation>
    </message>
    <message>
        <source>The CPU stops to wait for the GPU, which then runs out of work for {}.</source>
        <translation>CPU 停下来等待 GPU，随后 GPU 有 {0} 无事可做。</translation>
    </message>
    <message>
        <source>The GPU idles for {}, or {} of it.</source>
        <translation>GPU 空闲 {0}，占其中的 {1}。</translation>
    </message>
    <message>
        <source>The GPU waits {} for operators that take long to start their kernels.</source>
        <translation>GPU 为迟迟未启动内核的算子等待了 {0}。</translation>
    </message>
    <message>
        <source>The GPU waits {} for the data loader.</source>
        <translation>GPU 等待数据加载器 {0}。</translation>
    </message>
    <message>
        <source>The GPU waits {} in short gaps, because the CPU launches kernels more slowly than they run.</source>
        <translation>GPU 在许多短间隙中共等待 {0}，因为 CPU 启动内核的速度慢于内核的运行速度。</translation>
    </message>
    <message>
        <source>The GPU waits {} while memory is allocated or freed.</source>
        <translation>分配或释放内存期间，GPU 等待了 {0}。</translation>
    </message>
    <message>
        <source>The GPU waits {} while the CPU runs other code.</source>
        <translation>CPU 运行其他代码期间，GPU 等待了 {0}。</translation>
    </message>
    <message>
        <source>The GPU&apos;s {} is missing.</source>
        <translation>缺少 GPU 的 {0}。</translation>
    </message>
    <message>
        <source>The NVIDIA driver ({}) is too old for {}.</source>
        <translation>NVIDIA 驱动（{0}）对 {1} 而言过旧。</translation>
    </message>
    <message>
        <source>The NVIDIA driver does not start: {}.</source>
        <translation>NVIDIA 驱动无法启动：{0}。</translation>
    </message>
    <message>
        <source>The activations of {} are unknown ({}), so their total is a lower bound.</source>
        <translation>{} 的激活未知（{}），因此其总数是下界。</translation>
    </message>
    <message>
        <source>The archive expands to {}, past the limit of {} and {} times its own size.</source>
        <translation>压缩包解压后为 {0}，超过了 {1} 及其自身大小 {2} 倍的上限。</translation>
    </message>
    <message>
        <source>The archive is incomplete or damaged: its entry &apos;{}&apos; cannot be read.</source>
        <translation>压缩包不完整或已损坏：无法读取条目 &apos;{0}&apos;。</translation>
    </message>
    <message>
        <source>The archive is incomplete or damaged: {}.</source>
        <translation>压缩包不完整或已损坏：{0}。</translation>
    </message>
    <message>
        <source>The archive&apos;s entry &apos;{}&apos; expands past the limit of {}.</source>
        <translation>压缩包条目 &apos;{0}&apos; 解压后超过了 {1} 的上限。</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; is of type {}, and &apos;{}&apos; has too many numbers for it.</source>
        <translation>参数 &apos;{0}&apos; 的类型为 {1}，而 &apos;{2}&apos; 包含的数字过多。</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; is of type {}, not a tensor.</source>
        <translation>参数 &apos;{0}&apos; 的类型为 {1}，不是张量。</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; needs a whole number, not &apos;{}&apos;.</source>
        <translation>参数 &apos;{0}&apos; 需要整数，而不是 &apos;{1}&apos;。</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; was fixed when the model was exported.</source>
        <translation>参数 &apos;{0}&apos; 在导出模型时已被固定。</translation>
    </message>
    <message>
        <source>The array &apos;{}&apos; does not hold plain numbers.</source>
        <translation>数组“{0}”中不是普通数值。</translation>
    </message>
    <message>
        <source>The array&apos;s type {} is not a plain number.</source>
        <translation>数组类型 {0} 不是普通数值类型。</translation>
    </message>
    <message>
        <source>The cache is counted in 16 bits, as servers keep it, and not as {}.</source>
        <translation>缓存按推理服务器常用的 16 位统计，而不是 {0}。</translation>
    </message>
    <message>
        <source>The compiler runs for {} inside the step.</source>
        <translation>编译器在该步内运行了 {0}。</translation>
    </message>
    <message>
        <source>The configuration names no type, so its weights are counted as {}.</source>
        <translation>配置未给出类型，因此权重按 {0} 统计。</translation>
    </message>
    <message>
        <source>The connection to {} was lost, or the worker there was ended.</source>
        <translation>与 {0} 的连接已断开，或那里的工作进程被终止。</translation>
    </message>
    <message>
        <source>The counts of {} are {} ({}), so the totals are lower bounds.</source>
        <translation>{0}的计数{1}（{2}），因此总计只是下界。</translation>
    </message>
    <message>
        <source>The engines&apos; layers do not match, so no layer is given a cause.</source>
        <translation>两个引擎的层不匹配，因此不给出任何层的原因。</translation>
    </message>
    <message>
        <source>The file cannot be read: {}.</source>
        <translation>无法读取文件：{0}。</translation>
    </message>
    <message>
        <source>The file does not name its GPU, so there is no roofline.</source>
        <translation>文件未注明 GPU，因此没有屋顶线。</translation>
    </message>
    <message>
        <source>The file ends before this weight does.</source>
        <translation>文件在此权重结束之前就已结束。</translation>
    </message>
    <message>
        <source>The file fixes axis {} of input &apos;{}&apos; at {}, but this pass needs {}.</source>
        <translation>文件把输入“{1}”的第 {0} 轴固定为 {2}，但这次计算需要 {3}。</translation>
    </message>
    <message>
        <source>The file fixes the batch size of input &apos;{}&apos; at {}, so it cannot run a batch of {}.</source>
        <translation>文件将输入 &apos;{0}&apos; 的 Batch 大小固定为 {1}，无法以 Batch {2} 运行。</translation>
    </message>
    <message>
        <source>The file gives no shape for the input &apos;{}&apos;.</source>
        <translation>文件未给出输入 &apos;{0}&apos; 的形状。</translation>
    </message>
    <message>
        <source>The file has changed since it was opened.</source>
        <translation>文件在打开后已被更改。</translation>
    </message>
    <message>
        <source>The file has no program &apos;{}&apos;. It has: {}.</source>
        <translation>文件中没有程序 &apos;{0}&apos;。现有：{1}。</translation>
    </message>
    <message>
        <source>The file holds no values for this tensor.</source>
        <translation>文件中没有此张量的值。</translation>
    </message>
    <message>
        <source>The file is cut off, as when a job is killed. It was read as far as it goes.</source>
        <translation>文件被截断，如同作业被终止。已读取现有部分。</translation>
    </message>
    <message>
        <source>The file is damaged: the subgraph of a {} node is missing, or has the wrong inputs or outputs.</source>
        <translation>文件已损坏：某个 {0} 节点的子图缺失，或其输入输出有误。</translation>
    </message>
    <message>
        <source>The file is too new for {}, which lacks {}.</source>
        <translation>此文件对 {0} 而言过新，它不支持{1}。</translation>
    </message>
    <message>
        <source>The file is too new for {}: {}.</source>
        <translation>此文件对 {0} 而言过新：{1}。</translation>
    </message>
    <message>
        <source>The file unpacks to more than the limit of {} times its size.</source>
        <translation>文件解压后超过了自身大小 {0} 倍的上限。</translation>
    </message>
    <message>
        <source>The file uses opset {}, and was read as opset {}: an operator that changed since may be wrong.</source>
        <translation>文件使用 opset {0}，但按 opset {1} 读取：此后有变动的算子可能不准确。</translation>
    </message>
    <message>
        <source>The files lack some weights, which are counted all the same: {}.</source>
        <translation>文件中缺少部分权重，但仍计入统计：{0}。</translation>
    </message>
    <message>
        <source>The first layer that diverges is {}.</source>
        <translation>第一个出现偏差的层是 {0}。</translation>
    </message>
    <message>
        <source>The folder has an adapter, but no adapter_model.safetensors. It is not counted, so the totals are lower bounds.</source>
        <translation>该文件夹有适配器，但没有 adapter_model.safetensors。适配器未计入，因此总计只是下限。</translation>
    </message>
    <message>
        <source>The folder&apos;s adapter does not fit its model, at {}.</source>
        <translation>文件夹中的适配器在 {0} 处与其模型不匹配。</translation>
    </message>
    <message>
        <source>The folder&apos;s adapter is counted with the model, as transformers loads it.</source>
        <translation>文件夹中的适配器与模型一并计入，与 transformers 的加载方式一致。</translation>
    </message>
    <message>
        <source>The folder&apos;s own code was not run. The counts are those of transformers&apos; {}.</source>
        <translation>未运行文件夹自带的代码。统计的是 transformers 的 {0}。</translation>
    </message>
    <message>
        <source>The function &apos;{}&apos; is part of a cycle of calls, or nests deeper than the limit of {}.</source>
        <translation>函数 &apos;{0}&apos; 存在循环调用，或嵌套深度超过上限 {1}。</translation>
    </message>
    <message>
        <source>The gathering of the sharded weights is not counted.</source>
        <translation>分片权重的收集过程未计入。</translation>
    </message>
    <message>
        <source>The graph has a cycle: &apos;{}&apos; depends on itself.</source>
        <translation>计算图中有环：&apos;{0}&apos; 依赖于自身。</translation>
    </message>
    <message>
        <source>The graph has more than the limit of {} nodes.</source>
        <translation>计算图的节点数超过了 {0} 的上限。</translation>
    </message>
    <message>
        <source>The graph is incomplete: nothing produces &apos;{}&apos;.</source>
        <translation>计算图不完整：没有节点产生 &apos;{0}&apos;。</translation>
    </message>
    <message>
        <source>The input &apos;{}&apos; is empty: {}.</source>
        <translation>输入 &apos;{0}&apos; 为空：{1}。</translation>
    </message>
    <message>
        <source>The inputs differ: A has {}, and B has {}.</source>
        <translation>输入不同：A 为 {0}，B 为 {1}。</translation>
    </message>
    <message>
        <source>The kernels of a replayed CUDA graph belong to no node: {} of the time is unattributed.</source>
        <translation>重放的 CUDA 图的内核不属于任何节点：{0} 的时间未归属。</translation>
    </message>
    <message>
        <source>The largest batch that fits is about {}.</source>
        <translation>放得下的最大批大小约为 {0}。</translation>
    </message>
    <message>
        <source>The largest part is in {}.</source>
        <translation>最大的一部分在 {0}。</translation>
    </message>
    <message>
        <source>The largest part, {}, is in {}.</source>
        <translation>最大的一部分（{0}）在 {1}。</translation>
    </message>
    <message>
        <source>The largest part, {}, is {}.</source>
        <translation>最大的一部分（{0}）：{1}。</translation>
    </message>
    <message>
        <source>The launcher &apos;{}&apos; {}.</source>
        <translation>启动器 &apos;{0}&apos; {1}。</translation>
    </message>
    <message>
        <source>The launcher {} ended before the worker answered.</source>
        <translation>启动器 {0} 在工作进程响应前退出。</translation>
    </message>
    <message>
        <source>The launcher {} ended while the worker ran.</source>
        <translation>启动器 {0} 在工作进程运行期间退出。</translation>
    </message>
    <message>
        <source>The launcher {} ended with status {} before the worker answered.</source>
        <translation>启动器 {0} 在工作进程响应前退出，状态码为 {1}。</translation>
    </message>
    <message>
        <source>The launcher {} ended with status {} while the worker ran.</source>
        <translation>启动器 {0} 在工作进程运行期间退出，状态码为 {1}。</translation>
    </message>
    <message>
        <source>The layer file holds only names.</source>
        <translation>层文件只含名称。</translation>
    </message>
    <message>
        <source>The layer file is cut off.</source>
        <translation>层文件被截断。</translation>
    </message>
    <message>
        <source>The layer file is of another engine: it lacks {} of the {} layers that were timed, such as {}.</source>
        <translation>层文件属于另一个引擎：已计时的 {1} 层中缺少 {0} 层，例如 {2}。</translation>
    </message>
    <message>
        <source>The layers add up to {}, and the engine&apos;s own GPU time is {}. Timing each layer slows it.</source>
        <translation>各层合计 {0}，引擎自身的 GPU 时间为 {1}。逐层计时会使其变慢。</translation>
    </message>
    <message>
        <source>The layers are {}.</source>
        <translation>这些层是 {0}。</translation>
    </message>
    <message>
        <source>The layers&apos; matrices are counted as {}, with their scales. Embeddings, the head, routers and norms keep their types, as quantizers leave them.</source>
        <translation>各层的矩阵连同缩放系数按 {0} 统计。嵌入、输出头、路由器和归一化层保持原类型，与量化工具的做法一致。</translation>
    </message>
    <message>
        <source>The longest context that fits has {}.</source>
        <translation>放得下的最长上下文为 {0}。</translation>
    </message>
    <message>
        <source>The longest prompt that fits has {}.</source>
        <translation>放得下的最长提示为 {0}。</translation>
    </message>
    <message>
        <source>The machine has a GPU, but the trace holds no kernels, so these are the host&apos;s times.</source>
        <translation>该机器有 GPU，但跟踪文件不含内核，因此这些是主机的时间。</translation>
    </message>
    <message>
        <source>The machine was busy, so these times may be too long.</source>
        <translation>机器当时很忙，因此这些时间可能偏长。</translation>
    </message>
    <message>
        <source>The machine was busy. On an idle one, the speed-ups may differ.</source>
        <translation>机器当时很忙。在空闲的机器上，加速比可能不同。</translation>
    </message>
    <message>
        <source>The measured peak is {}, {}.</source>
        <translation>测得的峰值为 {0}，{1}。</translation>
    </message>
    <message>
        <source>The model does not fit the {}, so no rate is given. The times assume enough memory.</source>
        <translation>{0} 放不下此模型，因此不给出速率。这些时间假定内存足够。</translation>
    </message>
    <message>
        <source>The model does not fit, so no rate is given. The layers&apos; times assume enough memory.</source>
        <translation>放不下此模型，因此不给出速率。各层的时间假定内存足够。</translation>
    </message>
    <message>
        <source>The model has no dimension &apos;{}&apos;. It has: {}.</source>
        <translation>模型没有维度 &apos;{0}&apos;。现有：{1}。</translation>
    </message>
    <message>
        <source>The model has no input &apos;{}&apos;. Its inputs are: {}.</source>
        <translation>模型没有输入 &apos;{0}&apos;。其输入有：{1}。</translation>
    </message>
    <message>
        <source>The model has no input for these arrays, so they are not used: {}.</source>
        <translation>模型没有与这些数组对应的输入，因此未使用它们：{0}。</translation>
    </message>
    <message>
        <source>The model has no layer that LoRA would adapt.</source>
        <translation>此模型没有 LoRA 可适配的层。</translation>
    </message>
    <message>
        <source>The model has no named dimensions, so {} cannot be set.</source>
        <translation>模型没有命名维度，因此无法设置 {0}。</translation>
    </message>
    <message>
        <source>The model has only a forward pass, so the backward pass and the optimizer are unattributed.</source>
        <translation>模型只有前向传播，因此反向传播和优化器未归属。</translation>
    </message>
    <message>
        <source>The model has {} parts, and {} is missing.</source>
        <translation>模型有 {0} 个部分，缺少 {1}。</translation>
    </message>
    <message>
        <source>The model leaves some input sizes open, so they were assumed.</source>
        <translation>模型未指定部分输入尺寸，因此使用了假设值。</translation>
    </message>
    <message>
        <source>The model ran on a GPU, but the trace holds no kernels, so it has no times.</source>
        <translation>模型在 GPU 上运行，但跟踪文件不含内核，因此没有时间。</translation>
    </message>
    <message>
        <source>The model refused its inputs: {}.</source>
        <translation>模型拒绝了输入：{0}。</translation>
    </message>
    <message>
        <source>The model waits {} for the data loader.</source>
        <translation>模型等待数据加载器 {0}。</translation>
    </message>
    <message>
        <source>The model was opened from its configuration, which has no values.</source>
        <translation>模型是从其配置打开的，配置中没有数值。</translation>
    </message>
    <message>
        <source>The model&apos;s code mixes tensors on the CPU with those on the GPU: {}.</source>
        <translation>模型代码混用了 CPU 和 GPU 上的张量：{0}。</translation>
    </message>
    <message>
        <source>The model&apos;s heads cannot be divided among {} GPUs.</source>
        <translation>此模型的注意力头无法均分到 {0} 个 GPU。</translation>
    </message>
    <message>
        <source>The module has its own hooks on saved tensors, or uses torch.func, so the bytes saved for the backward pass are unknown.</source>
        <translation>该模块对保存的张量设有自己的钩子，或使用了 torch.func，因此为反向传播保存的字节数未知。</translation>
    </message>
    <message>
        <source>The module has no method &apos;{}&apos;.</source>
        <translation>模块没有方法 &apos;{0}&apos;。</translation>
    </message>
    <message>
        <source>The module is in training mode, so its dropout and its norms count as in training.</source>
        <translation>该模块处于训练模式，因此其 dropout 和归一化按训练时计数。</translation>
    </message>
    <message>
        <source>The node &apos;{}&apos; cannot take {}: it expects {} elements.</source>
        <translation>节点 &apos;{0}&apos; 无法接受 {1}：它需要 {2} 个元素。</translation>
    </message>
    <message>
        <source>The node &apos;{}&apos; failed: {}.</source>
        <translation>节点 &apos;{0}&apos; 运行失败：{1}。</translation>
    </message>
    <message>
        <source>The numbers of GPUs differ: A has {}, and B has {}.</source>
        <translation>GPU 数量不同：A 有 {0} 个，B 有 {1} 个。</translation>
    </message>
    <message>
        <source>The operator library cannot be loaded: {}.</source>
        <translation>无法加载算子库：{0}。</translation>
    </message>
    <message>
        <source>The operator {} has no kernel for the CPU, so shapes after it are unknown.</source>
        <translation>算子 {0} 没有 CPU 内核，因此其后的形状未知。</translation>
    </message>
    <message>
        <source>The other layers would gain too.</source>
        <translation>其他层也会因此加快。</translation>
    </message>
    <message>
        <source>The other side speaks version {} of LayerHeat&apos;s protocol, and this one {}.</source>
        <translation>对端使用 LayerHeat 协议版本 {0}，而本端为 {1}。</translation>
    </message>
    <message>
        <source>The output {} cannot be compared: {}.</source>
        <translation>无法比较输出 {0}：{1}。</translation>
    </message>
    <message>
        <source>The outputs were compared on one input. Check the model&apos;s accuracy on your own data.</source>
        <translation>输出仅在一个输入上做了比较。请用你自己的数据检查模型精度。</translation>
    </message>
    <message>
        <source>The peak is {}, {}.</source>
        <translation>峰值为 {0}，{1}。</translation>
    </message>
    <message>
        <source>The precision amp can only be predicted.</source>
        <translation>精度 amp 只能用于预测。</translation>
    </message>
    <message>
        <source>The predicted range is wider, since no server was measured with such GPUs and such weights.</source>
        <translation>预测范围较宽，因为没有测量过使用此类 GPU 和此类权重的服务器。</translation>
    </message>
    <message>
        <source>The products in the trace&apos;s layers have {} MACs, and those in the model&apos;s have {}.</source>
        <translation>跟踪各层的矩阵乘共 {} MACs，模型的为 {}。</translation>
    </message>
    <message>
        <source>The profile has only the times that {} took to launch its nodes, and none of the GPU&apos;s.</source>
        <translation>性能数据只有 {0} 启动节点所用的时间，没有 GPU 的时间。</translation>
    </message>
    <message>
        <source>The profile holds no run of a model.</source>
        <translation>性能数据不含模型的任何一次运行。</translation>
    </message>
    <message>
        <source>The profiler dropped the GPU&apos;s records of {} of {} runs, so the times per node would be too low.</source>
        <translation>性能分析器丢失了 {1} 次运行中 {0} 次的 GPU 记录，各节点耗时会偏低。</translation>
    </message>
    <message>
        <source>The profiler dropped {} records, so the times per node would be too low.</source>
        <translation>性能分析器丢失了 {0} 条记录，各节点耗时会偏低。</translation>
    </message>
    <message>
        <source>The profiler lengthens these gaps.</source>
        <translation>性能分析器会拉长这些间隙。</translation>
    </message>
    <message>
        <source>The program calls {}, which cannot run without Python.</source>
        <translation>程序调用了 {0}，它离开 Python 无法运行。</translation>
    </message>
    <message>
        <source>The program inside is damaged, or in a layout that is not known ({}).</source>
        <translation>其中的程序已损坏，或格式未知（{0}）。</translation>
    </message>
    <message>
        <source>The recording of the module is damaged ({}).</source>
        <translation>模块的记录已损坏（{0}）。</translation>
    </message>
    <message>
        <source>The records cannot be written to {}.</source>
        <translation>无法将记录写入 {0}。</translation>
    </message>
    <message>
        <source>The replayed graph has no modules, so its layers were inferred from the order of its kernels.</source>
        <translation>重放的图没有模块，因此各层由内核顺序推断。</translation>
    </message>
    <message>
        <source>The request names no worker.</source>
        <translation>请求没有指定工作进程。</translation>
    </message>
    <message>
        <source>The routed experts are counted as {}, with their scales. All else has 16 bits, as in published mixtures.</source>
        <translation>路由专家按 {0} 计算，含其缩放因子。其余部分均为 16 位，与已发布的混合专家模型一致。</translation>
    </message>
    <message>
        <source>The runs are noisy: nine in ten took between {} and {}.</source>
        <translation>运行波动较大：九成的耗时在 {0} 到 {1} 之间。</translation>
    </message>
    <message>
        <source>The same</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>The samples of the module&apos;s results are incomplete.</source>
        <translation>模块结果的采样不完整。</translation>
    </message>
    <message>
        <source>The shape of input &apos;{}&apos; is not known.</source>
        <translation>输入 &apos;{0}&apos; 的形状未知。</translation>
    </message>
    <message>
        <source>The signatures in {}</source>
        <translation>{} 中的签名</translation>
    </message>
    <message>
        <source>The step fits with {}.</source>
        <translation>采用以下方式即可放下这一步：{0}。</translation>
    </message>
    <message>
        <source>The step may fit with {}.</source>
        <translation>采用以下方式或许能放下这一步：{0}。</translation>
    </message>
    <message>
        <source>The step needs more memory than can be counted.</source>
        <translation>这一步所需的内存超出了可计数的范围。</translation>
    </message>
    <message>
        <source>The step&apos;s memory is known only at its own precision.</source>
        <translation>这一步的内存仅在其自身精度下已知。</translation>
    </message>
    <message>
        <source>The steps differ in their operators or shapes. The counts are those of step {}, and the times are medians over all.</source>
        <translation>各步的算子或形状不同。计数取自第 {0} 步，时间为所有步的中位数。</translation>
    </message>
    <message>
        <source>The steps in which a replayed graph has no kernels are left out.</source>
        <translation>重放的图没有内核的那些步已被略去。</translation>
    </message>
    <message>
        <source>The temporary folder {} is full.</source>
        <translation>临时文件夹 {0} 已满。</translation>
    </message>
    <message>
        <source>The times are one GPU&apos;s, without the exchange of weights and gradients.</source>
        <translation>这些时间针对单个 GPU，不含权重和梯度的交换。</translation>
    </message>
    <message>
        <source>The times are predicted for PyTorch&apos;s eager mode. Nothing was measured.</source>
        <translation>这些时间是针对 PyTorch eager 模式的预测，未做任何测量。</translation>
    </message>
    <message>
        <source>The times are predicted for a server such as vLLM, with fused kernels in a CUDA graph. Nothing was measured.</source>
        <translation>这些时间是针对 vLLM 等服务器的预测（CUDA 图中的融合内核），未做任何测量。</translation>
    </message>
    <message>
        <source>The times include the profiler&apos;s overhead ({}).</source>
        <translation>时间包含分析器的开销（{}）。</translation>
    </message>
    <message>
        <source>The trace has more than the limit of {} events.</source>
        <translation>跟踪文件的事件数超过了 {0} 的上限。</translation>
    </message>
    <message>
        <source>The trace has more than the limit of {} processes.</source>
        <translation>该跟踪文件的进程数超过了 {0} 的上限。</translation>
    </message>
    <message>
        <source>The trace has no modules.</source>
        <translation>跟踪文件没有模块信息。</translation>
    </message>
    <message>
        <source>The trace has no rank {}.</source>
        <translation>该跟踪文件没有 rank {0}。</translation>
    </message>
    <message>
        <source>The trace has no shapes, so its kernels were laid on the layers by their names and order. Nothing confirms the model&apos;s widths, the batch or the context.</source>
        <translation>跟踪没有形状，因此按名称和顺序将内核对应到各层。模型宽度、批次和上下文均未得到确认。</translation>
    </message>
    <message>
        <source>The trace has no shapes, so the counts are unknown.</source>
        <translation>跟踪文件没有形状，因此计数未知。</translation>
    </message>
    <message>
        <source>The trace has no step {}.</source>
        <translation>跟踪文件没有第 {0} 步。</translation>
    </message>
    <message>
        <source>The trace is cut off before its first operator or kernel.</source>
        <translation>跟踪文件在第一个算子或内核之前就被截断。</translation>
    </message>
    <message>
        <source>The trace is larger than the limit of {}.</source>
        <translation>跟踪文件超过了 {0} 的上限。</translation>
    </message>
    <message>
        <source>The trace is of another model.</source>
        <translation>跟踪文件属于另一个模型。</translation>
    </message>
    <message>
        <source>The trace is of one GPU among several, and the counts are the whole model&apos;s, so there is no roofline. The exchanges are in their blocks&apos; times.</source>
        <translation>跟踪只是多个 GPU 中的一个，而计数针对整个模型，因此没有 Roofline。通信计入所在块的时间。</translation>
    </message>
    <message>
        <source>The trace lacks some events.</source>
        <translation>跟踪缺少部分事件。</translation>
    </message>
    <message>
        <source>The trace lacks strides and other plain arguments, so some counts are unknown.</source>
        <translation>跟踪文件缺少步长等普通参数，因此部分计数未知。</translation>
    </message>
    <message>
        <source>The trace replays no CUDA graph, so a capture does not apply.</source>
        <translation>跟踪没有重放 CUDA 图，因此捕获不适用。</translation>
    </message>
    <message>
        <source>The trace runs a mixture of experts, and the model has none.</source>
        <translation>跟踪运行了混合专家，而模型没有。</translation>
    </message>
    <message>
        <source>The trace runs {} attention layers, and the model has {}.</source>
        <translation>跟踪运行了 {} 个注意力层，而模型有 {} 个。</translation>
    </message>
    <message>
        <source>The trace&apos;s kernels could not be divided into attention and MLP blocks.</source>
        <translation>无法将跟踪的内核划分为注意力块和 MLP 块。</translation>
    </message>
    <message>
        <source>The trace&apos;s shapes confirm the model&apos;s widths and the number of tokens, but not the length of the context.</source>
        <translation>跟踪中的形状确认了模型宽度和词元数，但未确认上下文长度。</translation>
    </message>
    <message>
        <source>The two have the same FLOPs and params.</source>
        <translation>两者的 FLOPs 和参数量相同。</translation>
    </message>
    <message>
        <source>The two models cannot take the same input: A has {}, and B has {}.</source>
        <translation>两个模型无法接受相同的输入：A 为 {0}，B 为 {1}。</translation>
    </message>
    <message>
        <source>The two were timed with different settings: {}.</source>
        <translation>两者计时所用的设置不同：{0}。</translation>
    </message>
    <message>
        <source>The warm-up alone made more than the {} calls that ONNX Runtime records.</source>
        <translation>仅预热就超过了 ONNX Runtime 能记录的 {0} 次调用。</translation>
    </message>
    <message>
        <source>The waterfall needs timings of both models.</source>
        <translation>瀑布图需要两个模型的耗时数据。</translation>
    </message>
    <message>
        <source>The weight&apos;s stored values or scales do not fit its shape.</source>
        <translation>权重存储的值或缩放系数与其形状不符。</translation>
    </message>
    <message>
        <source>The weights are counted as {}, but the precision converts them: times and memory are for {}.</source>
        <translation>权重按 {} 计数，但所选精度会转换它们：时间和内存按 {} 给出。</translation>
    </message>
    <message>
        <source>The weights of its encoders are not counted.</source>
        <translation>其编码器的权重未计入。</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;{}&apos; is incomplete.</source>
        <translation>权重文件 &apos;{0}&apos; 不完整。</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;{}&apos; is missing.</source>
        <translation>缺少权重文件 &apos;{0}&apos;。</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;{}&apos; lies outside the model&apos;s folder, so it is not read.</source>
        <translation>权重文件 &apos;{0}&apos; 位于模型所在文件夹之外，因此未读取。</translation>
    </message>
    <message>
        <source>The worker cannot make the folder {} for the model: {}.</source>
        <translation>工作进程无法为模型创建文件夹 {0}：{1}。</translation>
    </message>
    <message>
        <source>The worker cannot store the model in {}: {}.</source>
        <translation>工作进程无法将模型存入 {0}：{1}。</translation>
    </message>
    <message>
        <source>The {} has no TF32, so fp32 is predicted.</source>
        <translation>{0} 不支持 TF32，因此按 fp32 预测。</translation>
    </message>
    <message>
        <source>The {} node &apos;{}&apos; cannot take {}: {}.</source>
        <translation>{0} 节点 &apos;{1}&apos; 无法接受 {2}：{3}。</translation>
    </message>
    <message>
        <source>The {} node cannot take {}: {}.</source>
        <translation>{0} 节点无法接受 {1}：{2}。</translation>
    </message>
    <message>
        <source>The {} worker gave the wrong kind of answer.</source>
        <translation>{0} 工作进程返回了错误类型的响应。</translation>
    </message>
    <message>
        <source>There are too few steps for a confidence interval, so a difference of up to {} is taken as noise.</source>
        <translation>步数太少，无法给出置信区间，因此不超过 {0} 的差异视为噪声。</translation>
    </message>
    <message>
        <source>There is no GPU &apos;{}&apos;.</source>
        <translation>没有名为“{0}”的 GPU。</translation>
    </message>
    <message>
        <source>There is no cuda:{}: the machine has {}, numbered from 0.</source>
        <translation>不存在 cuda:{0}：这台机器有 {1}，从 0 开始编号。</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>没有这个文件或文件夹。</translation>
    </message>
    <message>
        <source>These add up to {}, and include the profiler&apos;s overhead.</source>
        <translation>合计 {}，包含分析器的开销。</translation>
    </message>
    <message>
        <source>These add up to {}, or {} without the profiler&apos;s overhead.</source>
        <translation>合计 {}，不含分析器开销则为 {}。</translation>
    </message>
    <message>
        <source>These add up to {}.</source>
        <translation>合计 {}。</translation>
    </message>
    <message>
        <source>These nodes were counted, but could not be found in the timed runs, and have no time: {}.</source>
        <translation>这些节点已被统计，但在计时运行中未找到，因此没有时间：{0}。</translation>
    </message>
    <message>
        <source>These rows have no column &apos;{}&apos; to sort by.</source>
        <translation>这些行没有可用于排序的列“{0}”。</translation>
    </message>
    <message>
        <source>These runs cannot tell which is faster: the difference is within noise.</source>
        <translation>这些运行无法判断哪个更快：差异在噪声范围内。</translation>
    </message>
    <message>
        <source>This GGUF file has no usable value for {}.{}.</source>
        <translation>此 GGUF 文件没有 {0}.{1} 的可用值。</translation>
    </message>
    <message>
        <source>This GGUF file has version {}. Versions 2 and 3 can be read, if little-endian.</source>
        <translation>此 GGUF 文件的版本为 {0}。只能读取小端序的版本 2 和 3。</translation>
    </message>
    <message>
        <source>This GGUF file holds an adapter or an encoder of images.</source>
        <translation>此 GGUF 文件包含的是适配器或图像编码器。</translation>
    </message>
    <message>
        <source>This GGUF file lists no tensors. Weights are counted as float16, and are tied as is usual in the family.</source>
        <translation>此 GGUF 文件没有列出张量。权重按 float16 统计，并按该系列的惯例共享。</translation>
    </message>
    <message>
        <source>This GGUF file names no architecture.</source>
        <translation>此 GGUF 文件没有给出架构。</translation>
    </message>
    <message>
        <source>This GGUF file&apos;s header is incomplete or damaged ({}).</source>
        <translation>此 GGUF 文件的文件头不完整或已损坏（{0}）。</translation>
    </message>
    <message>
        <source>This analysis is in format {}, from a newer LayerHeat; this one reads up to format {}.</source>
        <translation>此分析为格式 {0}，来自更新的 LayerHeat；当前版本最高支持格式 {1}。</translation>
    </message>
    <message>
        <source>This chart needs a sweep.</source>
        <translation>此图表需要一次扫描。</translation>
    </message>
    <message>
        <source>This chart needs timings, and the model has not been profiled.</source>
        <translation>此图表需要耗时数据，而模型尚未进行性能分析。</translation>
    </message>
    <message>
        <source>This comparison is in format {}, from a newer LayerHeat; this one reads up to format {}.</source>
        <translation>此比较的格式为 {0}，来自较新的 LayerHeat；当前版本最高只能读取格式 {1}。</translation>
    </message>
    <message>
        <source>This comparison was saved with other tolerances.</source>
        <translation>此比较保存时使用了其他容差。</translation>
    </message>
    <message>
        <source>This comparison was saved without outputs.</source>
        <translation>此比较保存时不含输出。</translation>
    </message>
    <message>
        <source>This comparison was saved without timings.</source>
        <translation>此比较保存时不含时间。</translation>
    </message>
    <message>
        <source>This configuration has no model_type, so it names no model.</source>
        <translation>此配置没有 model_type，无法确定模型。</translation>
    </message>
    <message>
        <source>This configuration is larger than the limit of {}.</source>
        <translation>此配置超过 {0} 的上限。</translation>
    </message>
    <message>
        <source>This folder has several models: {}.</source>
        <translation>此文件夹中有多个模型：{0}。</translation>
    </message>
    <message>
        <source>This folder holds an adapter, and not its model.</source>
        <translation>此文件夹包含的是适配器，而不是它的模型。</translation>
    </message>
    <message>
        <source>This is a finished analysis, which cannot be run.</source>
        <translation>这是已完成的分析，无法运行。</translation>
    </message>
    <message>
        <source>This is a folder with no config.json and no GGUF file.</source>
        <translation>这是一个既没有 config.json 也没有 GGUF 文件的文件夹。</translation>
    </message>
    <message>
        <source>This is a saved comparison of two models, where one model is needed.</source>
        <translation>这是两个模型的已保存比较，而此处需要单个模型。</translation>
    </message>
    <message>
        <source>This is a trace, which cannot be run.</source>
        <translation>这是跟踪文件，无法运行。</translation>
    </message>
    <message>
        <source>This is not an ONNX, TorchScript, .pt2 or GGUF model, nor a trace.</source>
        <translation>这不是 ONNX、TorchScript、.pt2 或 GGUF 模型，也不是跟踪文件。</translation>
    </message>
    <message>
        <source>This is not trtexec&apos;s layer file.</source>
        <translation>这不是 trtexec 的层文件。</translation>
    </message>
    <message>
        <source>This is trtexec&apos;s layer file, which holds no times.</source>
        <translation>这是 trtexec 的层文件，其中没有时间。</translation>
    </message>
    <message>
        <source>This is {}.</source>
        <translation>这是{0}。</translation>
    </message>
    <message>
        <source>This model embeds or ranks texts, and does not predict the next token.</source>
        <translation>此模型用于文本嵌入或排序，不预测下一个词元。</translation>
    </message>
    <message>
        <source>This model is multimodal. Only its text decoder is counted, but its memory includes the encoders&apos; {}.</source>
        <translation>该模型是多模态模型。只计入其文本解码器，但内存中包含编码器的 {0}。</translation>
    </message>
    <message>
        <source>This model is multimodal. Only its text decoder is counted, without the parts for images or sound.</source>
        <translation>这是多模态模型。只统计文本解码器，不含图像或声音部分。</translation>
    </message>
    <message>
        <source>This pass ends at {} tokens, but the model has learned only {} positions.</source>
        <translation>这次计算到第 {0} 个词元结束，但模型只学习了 {1} 个位置。</translation>
    </message>
    <message>
        <source>This repository has several revisions, and none is the main one: {}.</source>
        <translation>该仓库有多个修订版本，且都不是主版本：{0}。</translation>
    </message>
    <message>
        <source>This saved analysis is incomplete or damaged ({}).</source>
        <translation>此已保存的分析不完整或已损坏（{0}）。</translation>
    </message>
    <message>
        <source>This saved comparison is incomplete or damaged ({}).</source>
        <translation>此已保存的比较不完整或已损坏（{0}）。</translation>
    </message>
    <message>
        <source>This saved tuning is incomplete or damaged ({}).</source>
        <translation>此已保存的调优结果不完整或已损坏（{0}）。</translation>
    </message>
    <message>
        <source>This trace captures a CUDA graph. Open a trace of its replay, and drop this file onto it.</source>
        <translation>此跟踪记录的是 CUDA 图的捕获。请打开其重放的跟踪，再把此文件拖入。</translation>
    </message>
    <message>
        <source>This trace is merged from several ranks, and does not tell which process an event belongs to.</source>
        <translation>该跟踪文件由多个 rank 合并而成，无法判断事件属于哪个进程。</translation>
    </message>
    <message>
        <source>This tuning is from a newer LayerHeat.</source>
        <translation>此调优结果来自更新版本的 LayerHeat。</translation>
    </message>
    <message>
        <source>This {} was built without CUDA.</source>
        <translation>此 {0} 构建时未启用 CUDA。</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Time per token</source>
        <translation>每个词元的时间</translation>
    </message>
    <message>
        <source>Time split</source>
        <translation>时间构成</translation>
    </message>
    <message>
        <source>To apply {}:</source>
        <translation>应用 {0} 的方法：</translation>
    </message>
    <message>
        <source>To measure here, choose CPU under Device.</source>
        <translation>若要在此测量，请在“设备”中选择 CPU。</translation>
    </message>
    <message>
        <source>To see what fits:</source>
        <translation>若要查看能否放下：</translation>
    </message>
    <message>
        <source>Too large</source>
        <translation>过大</translation>
    </message>
    <message>
        <source>TorchScript has no named dimensions, so {} cannot be set.</source>
        <translation>TorchScript 没有命名维度，因此无法设置 {0}。</translation>
    </message>
    <message>
        <source>Try a lower precision under Weights.</source>
        <translation>请在“权重”中尝试更低的精度。</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>请重试。</translation>
    </message>
    <message>
        <source>Two options give different values for {}.</source>
        <translation>两个选项为 {0} 给出了不同的值。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Type a whole number, such as 8.</source>
        <translation>请输入整数，例如 8。</translation>
    </message>
    <message>
        <source>Type it under Inputs, as in {}=1x3x224x224.</source>
        <translation>请在“输入”中填写，例如 {0}=1x3x224x224。</translation>
    </message>
    <message>
        <source>Type one under Inputs, as in {}=1x3x224x224.</source>
        <translation>请在“输入”中填写，例如 {0}=1x3x224x224。</translation>
    </message>
    <message>
        <source>Type whole shapes under Inputs.</source>
        <translation>请在“输入”中填写完整形状。</translation>
    </message>
    <message>
        <source>Type {} under Inputs (a shape is written 1x3x224x224).</source>
        <translation>请在“输入”中填写 {0}（形状写作 1x3x224x224）。</translation>
    </message>
    <message>
        <source>Type {}=… under Inputs.</source>
        <translation>请在“输入”中填写 {0}=…。</translation>
    </message>
    <message>
        <source>Unknown cause</source>
        <translation>原因未知</translation>
    </message>
    <message>
        <source>Use a shorter or smaller input, or a larger GPU.</source>
        <translation>请使用更短或更小的输入，或更大的 GPU。</translation>
    </message>
    <message>
        <source>Use one of: {}.</source>
        <translation>请使用以下之一：{0}。</translation>
    </message>
    <message>
        <source>Use the same release of LayerHeat on both machines.</source>
        <translation>请在两台机器上使用同一版本的 LayerHeat。</translation>
    </message>
    <message>
        <source>Users that fit on {} at this length: {}.</source>
        <translation>在此长度下，{0} 个可容纳的用户数：{1}。</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Values of the type {} cannot be read.</source>
        <translation>无法读取 {} 类型的值。</translation>
    </message>
    <message>
        <source>Variant</source>
        <translation>变体</translation>
    </message>
    <message>
        <source>Variants that were not measured: {}.</source>
        <translation>未测量的变体：{0}。</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Warm up before measuring. If it compiles again and again, pass dynamic=True.</source>
        <translation>请在测量前预热。如果反复编译，请传入 dynamic=True。</translation>
    </message>
    <message>
        <source>Warm up, keep the sizes the same from step to step, and avoid empty_cache().</source>
        <translation>请先预热，保持各步尺寸不变，并避免调用 empty_cache()。</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>What this family keeps for the backward pass depends on the installed kernels, so the memory is a lower bound.</source>
        <translation>此系列为反向传播保留的内容取决于所安装的内核，因此内存是下界。</translation>
    </message>
    <message>
        <source>Where the model does not fit one GPU, it is predicted on as many as it needs.</source>
        <translation>若一个 GPU 放不下此模型，则按它所需的 GPU 数量预测。</translation>
    </message>
    <message>
        <source>Where: {}.</source>
        <translation>位置：{0}。</translation>
    </message>
    <message>
        <source>Whether it fits the {} of the {} is unknown.</source>
        <translation>无法确定 {1} 的 {0} 是否放得下它。</translation>
    </message>
    <message>
        <source>Which is faster is unknown, since CUPTI from an earlier profile may have slowed the launches of the slower one. Profile each in a new process.</source>
        <translation>无法确定哪个更快，因为先前分析留下的 CUPTI 可能拖慢了较慢一方的启动。请分别在新进程中分析。</translation>
    </message>
    <message>
        <source>Which is faster is unknown, since a prediction leaves out work of unknown cost.</source>
        <translation>无法判断哪个更快，因为预测未包含开销未知的工作。</translation>
    </message>
    <message>
        <source>Which is faster is unknown, since the machine was busy during a profile.</source>
        <translation>无法确定哪个更快，因为某次分析期间机器很忙。</translation>
    </message>
    <message>
        <source>Work that was launched before the recording began is left out: {}.</source>
        <translation>记录开始前启动的工作未计入：{0}。</translation>
    </message>
    <message>
        <source>Write it as &apos;srun --gpus=1&apos;.</source>
        <translation>请写成 &apos;srun --gpus=1&apos; 的形式。</translation>
    </message>
    <message>
        <source>Write it as .svg, or close some modules.</source>
        <translation>请保存为 .svg，或折叠部分模块。</translation>
    </message>
    <message>
        <source>Write it as box, user@box or ssh://user@box:2222, and put other options in your ssh configuration.</source>
        <translation>请写成 box、user@box 或 ssh://user@box:2222，其他选项请写入 ssh 配置。</translation>
    </message>
    <message>
        <source>Write it as {}=8.</source>
        <translation>请写成 {0}=8。</translation>
    </message>
    <message>
        <source>Write one with File &gt; Save Analysis.</source>
        <translation>请通过“文件 &gt; 保存分析”写入。</translation>
    </message>
    <message>
        <source>Write the sizes as {}=1,8,32.</source>
        <translation>请将大小写成 {0}=1,8,32。</translation>
    </message>
    <message>
        <source>Written by</source>
        <translation>写入者</translation>
    </message>
    <message>
        <source>Zeros</source>
        <translation>零值</translation>
    </message>
    <message>
        <source>a TensorFlow Lite model</source>
        <translation>一个 TensorFlow Lite 模型</translation>
    </message>
    <message>
        <source>a divisor of the width, {}</source>
        <translation>宽度 {0} 的约数</translation>
    </message>
    <message>
        <source>a divisor of the {} heads</source>
        <translation>头数 {0} 的约数</translation>
    </message>
    <message>
        <source>a fused optimizer</source>
        <translation>融合优化器</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>a list is longer than the limit of {}</source>
        <translation>某个列表超过 {0} 的长度上限</translation>
    </message>
    <message>
        <source>a list of 1 to {} layers</source>
        <translation>包含 1 到 {0} 层的列表</translation>
    </message>
    <message>
        <source>a list with an entry for each of {} layers</source>
        <translation>为 {0} 层各有一项的列表</translation>
    </message>
    <message>
        <source>a prompt of length {}</source>
        <translation>长度为 {0} 的提示</translation>
    </message>
    <message>
        <source>a setting has the unknown type {}</source>
        <translation>某个设置的类型 {0} 未知</translation>
    </message>
    <message>
        <source>a trace that LayerHeat exported for Perfetto</source>
        <translation>LayerHeat 为 Perfetto 导出的跟踪文件</translation>
    </message>
    <message>
        <source>a training step on {} tokens, at a batch of {}</source>
        <translation>{0} 个词元的训练步，批大小 {1}</translation>
    </message>
    <message>
        <source>a value is of the wrong type</source>
        <translation>某个值的类型不对</translation>
    </message>
    <message>
        <source>a whole number from {} to the limit of {}</source>
        <translation>从 {0} 到上限 {1} 的整数</translation>
    </message>
    <message>
        <source>a window of {}</source>
        <translation>窗口为 {0}</translation>
    </message>
    <message>
        <source>a zip archive, but not a TorchScript or .pt2 model</source>
        <translation>zip 压缩包，但不是 TorchScript 或 .pt2 模型</translation>
    </message>
    <message>
        <source>activations</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>adaptive average pool</source>
        <translation>自适应平均池化</translation>
    </message>
    <message>
        <source>after a kernel&apos;s launch, until it starts</source>
        <translation>从内核被启动到开始执行</translation>
    </message>
    <message>
        <source>after {}, for a prompt of {}</source>
        <translation>{0} 之后，提示长度为 {1}</translation>
    </message>
    <message>
        <source>all-reduce</source>
        <translation>全归约</translation>
    </message>
    <message>
        <source>all-reduce over PCIe</source>
        <translation>经 PCIe 的全归约</translation>
    </message>
    <message>
        <source>and {} more terms</source>
        <translation>另有 {0} 项</translation>
    </message>
    <message>
        <source>at least {}</source>
        <translation>至少 {0}</translation>
    </message>
    <message>
        <source>at most {}</source>
        <translation>至多 {0}</translation>
    </message>
    <message>
        <source>at most {} tokens</source>
        <translation>至多 {0} 个词元</translation>
    </message>
    <message>
        <source>at {}</source>
        <translation>位于 {0}</translation>
    </message>
    <message>
        <source>attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>attention over a cache in 8 bits</source>
        <translation>对 8 位缓存的注意力</translation>
    </message>
    <message>
        <source>attention over the cache</source>
        <translation>对缓存的注意力</translation>
    </message>
    <message>
        <source>attention scores</source>
        <translation>注意力分数</translation>
    </message>
    <message>
        <source>attention values</source>
        <translation>注意力加权</translation>
    </message>
    <message>
        <source>attention with a mask</source>
        <translation>带掩码的注意力</translation>
    </message>
    <message>
        <source>average pool</source>
        <translation>平均池化</translation>
    </message>
    <message>
        <source>batch norm</source>
        <translation>批归一化</translation>
    </message>
    <message>
        <source>before {}</source>
        <translation>{0} 之前</translation>
    </message>
    <message>
        <source>bias</source>
        <translation>偏置</translation>
    </message>
    <message>
        <source>by the first change below</source>
        <translation>通过下面的第一项更改</translation>
    </message>
    <message>
        <source>by two of the changes below</source>
        <translation>通过下面的两项更改</translation>
    </message>
    <message>
        <source>cast</source>
        <translation>类型转换</translation>
    </message>
    <message>
        <source>causal</source>
        <translation>因果</translation>
    </message>
    <message>
        <source>change of layout</source>
        <translation>布局转换</translation>
    </message>
    <message>
        <source>channels</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>channels first → channels last</source>
        <translation>通道在前 → 通道在后</translation>
    </message>
    <message>
        <source>channels last</source>
        <translation>通道在后</translation>
    </message>
    <message>
        <source>channels last → channels first</source>
        <translation>通道在后 → 通道在前</translation>
    </message>
    <message>
        <source>checkpointed layers</source>
        <translation>对各层使用检查点</translation>
    </message>
    <message>
        <source>comparisons</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>concatenation</source>
        <translation>拼接</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>cuDNN benchmark</source>
        <translation>cuDNN 基准选优</translation>
    </message>
    <message>
        <source>cuDNN&apos;s benchmark mode changes nothing on the CPU.</source>
        <translation>cuDNN 的基准模式在 CPU 上不起作用。</translation>
    </message>
    <message>
        <source>decoding, at a batch of {}, with prompts of {} tokens and answers of {}</source>
        <translation>解码，批大小 {0}，提示 {1} 个词元，回答 {2} 个词元</translation>
    </message>
    <message>
        <source>depthwise convolution</source>
        <translation>逐通道卷积</translation>
    </message>
    <message>
        <source>depthwise convolution, channels last</source>
        <translation>逐通道卷积，通道在后</translation>
    </message>
    <message>
        <source>deterministic</source>
        <translation>确定性</translation>
    </message>
    <message>
        <source>diverges at {}</source>
        <translation>从 {} 开始出现偏差</translation>
    </message>
    <message>
        <source>driver {}</source>
        <translation>驱动 {0}</translation>
    </message>
    <message>
        <source>elements</source>
        <translation>个元素</translation>
    </message>
    <message>
        <source>elementwise</source>
        <translation>逐元素</translation>
    </message>
    <message>
        <source>elementwise, with broadcasts or strides</source>
        <translation>逐元素，带广播或步长</translation>
    </message>
    <message>
        <source>experts</source>
        <translation>专家</translation>
    </message>
    <message>
        <source>experts in 4 bits</source>
        <translation>4 位专家</translation>
    </message>
    <message>
        <source>experts in 8 bits</source>
        <translation>8 位专家</translation>
    </message>
    <message>
        <source>experts with packed weights</source>
        <translation>权重打包的专家</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>更快</translation>
    </message>
    <message>
        <source>features</source>
        <translation>个特征</translation>
    </message>
    <message>
        <source>for one prompt of {}</source>
        <translation>单个长度为 {0} 的提示</translation>
    </message>
    <message>
        <source>for one user</source>
        <translation>单个用户</translation>
    </message>
    <message>
        <source>for {} users, and {} for each</source>
        <translation>{0} 个用户，每人 {1}</translation>
    </message>
    <message>
        <source>from the GPU&apos;s data sheet</source>
        <translation>来自 GPU 的规格表</translation>
    </message>
    <message>
        <source>frozen weights in 4 bits</source>
        <translation>4 位的冻结权重</translation>
    </message>
    <message>
        <source>fused by the runtime, and timed with</source>
        <translation>已被运行时融合，计时并入</translation>
    </message>
    <message>
        <source>fused elementwise kernel</source>
        <translation>融合的逐元素内核</translation>
    </message>
    <message>
        <source>gates</source>
        <translation>门控</translation>
    </message>
    <message>
        <source>gradients</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>group norm</source>
        <translation>组归一化</translation>
    </message>
    <message>
        <source>grouped convolution</source>
        <translation>分组卷积</translation>
    </message>
    <message>
        <source>has a quote that is not closed</source>
        <translation>中有未闭合的引号</translation>
    </message>
    <message>
        <source>held before the step</source>
        <translation>此步之前已占用</translation>
    </message>
    <message>
        <source>imported</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>imported from a run on {}</source>
        <translation>导入自 {} 上的一次运行</translation>
    </message>
    <message>
        <source>in the backward pass of {}</source>
        <translation>位于 {0} 的反向传播</translation>
    </message>
    <message>
        <source>in the forward pass of {}</source>
        <translation>位于 {0} 的前向传播</translation>
    </message>
    <message>
        <source>in the optimizer</source>
        <translation>位于优化器</translation>
    </message>
    <message>
        <source>input channels</source>
        <translation>个输入通道</translation>
    </message>
    <message>
        <source>interpolation</source>
        <translation>插值</translation>
    </message>
    <message>
        <source>it compares a tensor that its models do not have</source>
        <translation>它比较的某个张量在其模型中不存在</translation>
    </message>
    <message>
        <source>it compares outputs, and names none</source>
        <translation>它比较输出，却未列出任何输出</translation>
    </message>
    <message>
        <source>it does not fit {}</source>
        <translation>{0} 放不下它</translation>
    </message>
    <message>
        <source>it expects {} {}, not {}</source>
        <translation>它需要 {0} {1}，而不是 {2}</translation>
    </message>
    <message>
        <source>it has no axis {} in a tensor of rank {}</source>
        <translation>秩为 {1} 的张量没有轴 {0}</translation>
    </message>
    <message>
        <source>it is cut off, or is not JSON</source>
        <translation>文件被截断，或不是 JSON</translation>
    </message>
    <message>
        <source>it lacks its input &apos;{}&apos;</source>
        <translation>缺少输入 &apos;{0}&apos;</translation>
    </message>
    <message>
        <source>it lacks the key &apos;{}&apos;</source>
        <translation>缺少键“{0}”</translation>
    </message>
    <message>
        <source>it nests deeper than the limit of {} levels</source>
        <translation>嵌套超过了 {0} 层的上限</translation>
    </message>
    <message>
        <source>its value</source>
        <translation>它的值</translation>
    </message>
    <message>
        <source>its {} must be positive</source>
        <translation>其 {0} 必须为正</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>卷积核</translation>
    </message>
    <message>
        <source>latent attention</source>
        <translation>潜在注意力</translation>
    </message>
    <message>
        <source>layers told by kernel order</source>
        <translation>按内核顺序推断层</translation>
    </message>
    <message>
        <source>layout conversions</source>
        <translation>布局转换</translation>
    </message>
    <message>
        <source>libonnx has no schema for this operator of {}.</source>
        <translation>libonnx 没有 {} 中此算子的模式定义。</translation>
    </message>
    <message>
        <source>libonnx has no schema for this operator.</source>
        <translation>libonnx 没有此算子的模式定义。</translation>
    </message>
    <message>
        <source>lm_head.weight is stored, but is tied to the embedding. It counts once.</source>
        <translation>lm_head.weight 虽已保存，但与嵌入共享，只计一次。</translation>
    </message>
    <message>
        <source>look-up</source>
        <translation>查表</translation>
    </message>
    <message>
        <source>lower bound</source>
        <translation>下界</translation>
    </message>
    <message>
        <source>made up: the file does not name this block</source>
        <translation>自动命名：文件未给此块命名</translation>
    </message>
    <message>
        <source>memory at the peak</source>
        <translation>峰值内存</translation>
    </message>
    <message>
        <source>moving tokens to their experts</source>
        <translation>把词元分发给专家</translation>
    </message>
    <message>
        <source>needs {} of {} on each</source>
        <translation>每个需要 {1} 中的 {0}</translation>
    </message>
    <message>
        <source>no change of precision</source>
        <translation>不改变精度</translation>
    </message>
    <message>
        <source>no result</source>
        <translation>无结果</translation>
    </message>
    <message>
        <source>on one input</source>
        <translation>基于同一输入</translation>
    </message>
    <message>
        <source>optimizer state</source>
        <translation>优化器状态</translation>
    </message>
    <message>
        <source>other users&apos; prompts</source>
        <translation>其他用户的提示</translation>
    </message>
    <message>
        <source>outputs differ</source>
        <translation>输出不同</translation>
    </message>
    <message>
        <source>outside any recorded call</source>
        <translation>不在任何已记录的调用中</translation>
    </message>
    <message>
        <source>peak memory: {}</source>
        <translation>峰值内存：{}</translation>
    </message>
    <message>
        <source>predicted on {}</source>
        <translation>在 {0} 上的预测</translation>
    </message>
    <message>
        <source>product in 4 bits</source>
        <translation>4 位矩阵乘</translation>
    </message>
    <message>
        <source>product in 8 bits</source>
        <translation>8 位矩阵乘</translation>
    </message>
    <message>
        <source>quantizing the input</source>
        <translation>量化输入</translation>
    </message>
    <message>
        <source>reading and writing the heads</source>
        <translation>读写注意力头</translation>
    </message>
    <message>
        <source>sampling and scheduling</source>
        <translation>采样与调度</translation>
    </message>
    <message>
        <source>scan</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>selecting tokens</source>
        <translation>选择词元</translation>
    </message>
    <message>
        <source>signal-to-noise {}, cosine {}</source>
        <translation>信噪比 {}，余弦 {}</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>更慢</translation>
    </message>
    <message>
        <source>softmax over long rows</source>
        <translation>长行上的 softmax</translation>
    </message>
    <message>
        <source>temporaries</source>
        <translation>临时量</translation>
    </message>
    <message>
        <source>the peak, {}</source>
        <translation>峰值，{0}</translation>
    </message>
    <message>
        <source>the two have not run on one input</source>
        <translation>两者尚未在同一输入上运行</translation>
    </message>
    <message>
        <source>the whole model</source>
        <translation>整个模型</translation>
    </message>
    <message>
        <source>updating the state</source>
        <translation>更新状态</translation>
    </message>
    <message>
        <source>users that then fit: {}</source>
        <translation>届时可容纳的用户数：{0}</translation>
    </message>
    <message>
        <source>weight memory</source>
        <translation>权重内存</translation>
    </message>
    <message>
        <source>weights: {}; params: {}</source>
        <translation>权重：{}；参数：{}</translation>
    </message>
    <message>
        <source>within noise</source>
        <translation>在噪声范围内</translation>
    </message>
    <message>
        <source>{} (measured)</source>
        <translation>{0}（实测）</translation>
    </message>
    <message>
        <source>{} GPUs that share the weights</source>
        <translation>{0} 个 GPU 分担权重</translation>
    </message>
    <message>
        <source>{} and {}</source>
        <translation>{0}和{1}</translation>
    </message>
    <message>
        <source>{} as fast</source>
        <translation>快至 {}</translation>
    </message>
    <message>
        <source>{} as slow</source>
        <translation>耗时为 {}</translation>
    </message>
    <message>
        <source>{} at the peak, {}: {}</source>
        <translation>峰值 {0}，{1}：{2}</translation>
    </message>
    <message>
        <source>{} has no schema for this operator.</source>
        <translation>{} 没有此算子的模式定义。</translation>
    </message>
    <message>
        <source>{} has no timings, or no outputs</source>
        <translation>{0} 没有计时或没有输出</translation>
    </message>
    <message>
        <source>{} is faster than {} by {}, or {}.</source>
        <translation>{0} 比 {1} 快 {2}，即 {3}。</translation>
    </message>
    <message>
        <source>{} is slower than {} by {}, or {}.</source>
        <translation>{0} 比 {1} 慢 {2}，即 {3}。</translation>
    </message>
    <message>
        <source>{} is spent in code outside PyTorch&apos;s operators.</source>
        <translation>有 {0} 花在 PyTorch 算子之外的代码上。</translation>
    </message>
    <message>
        <source>{} is {} times as fast (measured, between {} and {}), and its outputs agree.</source>
        <translation>{0} 的速度是原来的 {1} 倍（实测，介于 {2} 和 {3} 之间），且输出一致。</translation>
    </message>
    <message>
        <source>{} larger</source>
        <translation>大 {}</translation>
    </message>
    <message>
        <source>{} less time</source>
        <translation>耗时减少 {}</translation>
    </message>
    <message>
        <source>{} more time</source>
        <translation>耗时增加 {}</translation>
    </message>
    <message>
        <source>{} on each GPU</source>
        <translation>每个 GPU 上 {0}</translation>
    </message>
    <message>
        <source>{} passes at a batch of {}</source>
        <translation>以批大小 {1} 计算 {0} 次</translation>
    </message>
    <message>
        <source>{} smaller</source>
        <translation>小 {}</translation>
    </message>
    <message>
        <source>{} to {}</source>
        <translation>{} 至 {}</translation>
    </message>
    <message>
        <source>{}, at any length</source>
        <translation>{0}，与长度无关</translation>
    </message>
    <message>
        <source>{}, on each of {}</source>
        <translation>{0}，{1} 个中的每一个</translation>
    </message>
    <message>
        <source>{}, since opset {}</source>
        <translation>{}，自算子集 {} 起</translation>
    </message>
    <message>
        <source>{}, with {}</source>
        <translation>{}，使用 {}</translation>
    </message>
    <message>
        <source>{}: weights {}, activations with inputs and constants {}</source>
        <translation>{}：权重 {}，激活及输入和常量 {}</translation>
    </message>
    <message>
        <source>matmul with unaligned sizes</source>
        <translation>尺寸未对齐的矩阵乘</translation>
    </message>
    <message>
        <source>A product has the size {}, which is no multiple of 8, so it cannot use the fast tensor core kernels.</source>
        <translation>某个矩阵乘法的尺寸为 {0}，不是 8 的倍数，因此无法使用快速的张量核心内核。</translation>
    </message>
    <message>
        <source>Assuming that the runtime folds constants, and fuses attention, norms, activations and quantized layers. Its kernels are predicted as PyTorch&apos;s.</source>
        <translation>假定运行时会折叠常量，并融合注意力、归一化、激活函数和量化层。其内核按 PyTorch 的内核预测。</translation>
    </message>
    <message>
        <source>Attention writes up to {} of scores to memory and reads them again.</source>
        <translation>注意力把多达 {0} 的分数写入内存后再读回。</translation>
    </message>
    <message>
        <source>Between nodes</source>
        <translation>节点之间</translation>
    </message>
    <message>
        <source>Call scaled_dot_product_attention. In transformers, set attn_implementation=&quot;sdpa&quot;.</source>
        <translation>请调用 scaled_dot_product_attention。在 transformers 中，请设置 attn_implementation=&quot;sdpa&quot;。</translation>
    </message>
    <message>
        <source>Casts and changes of layout take {}, and compute nothing.</source>
        <translation>类型转换和布局变换耗时 {0}，且不做任何计算。</translation>
    </message>
    <message>
        <source>Code between operators</source>
        <translation>算子之间的代码</translation>
    </message>
    <message>
        <source>Collectives take {}, while the GPU computes nothing.</source>
        <translation>集合通信耗时 {0}，其间 GPU 不做任何计算。</translation>
    </message>
    <message>
        <source>Compile the model with torch.compile, or use a larger batch.</source>
        <translation>请用 torch.compile 编译模型，或增大批大小。</translation>
    </message>
    <message>
        <source>Compiling</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>Convolutions spend {} on changing their tensors to channels last and back.</source>
        <translation>卷积花了 {0} 把张量转成通道在后再转回来。</translation>
    </message>
    <message>
        <source>Copies between the CPU and the GPU take {}, while the GPU computes nothing.</source>
        <translation>CPU 与 GPU 之间的复制耗时 {0}，其间 GPU 不做任何计算。</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>余弦</translation>
    </message>
    <message>
        <source>Data loader</source>
        <translation>数据加载器</translation>
    </message>
    <message>
        <source>Each ONNX operator is predicted as one PyTorch kernel.</source>
        <translation>每个 ONNX 算子按一个 PyTorch 内核预测。</translation>
    </message>
    <message>
        <source>Eager mode does not split a layer over several GPUs.</source>
        <translation>eager 模式不会把一层拆分到多个 GPU。</translation>
    </message>
    <message>
        <source>Export attention as one operator, with opset 23, or fuse it with ONNX Runtime&apos;s transformer optimizer.</source>
        <translation>请用 opset 23 把注意力导出为单个算子，或用 ONNX Runtime 的 transformer 优化器将其融合。</translation>
    </message>
    <message>
        <source>GPT-2, Llama 1 to 4, Mistral, Mixtral, Qwen 2 to 3.5, Gemma 1 to 4, Phi-3, DeepSeek-V3 and V3.2, Kimi-K2, GLM-4.5 and 5, MiniMax-M2, Nemotron-H, LFM2 and gpt-oss</source>
        <translation>GPT-2、Llama 1 至 4、Mistral、Mixtral、Qwen 2 至 3.5、Gemma 1 至 4、Phi-3、DeepSeek-V3 和 V3.2、Kimi-K2、GLM-4.5 和 5、MiniMax-M2、Nemotron-H、LFM2 和 gpt-oss</translation>
    </message>
    <message>
        <source>Give the DataLoader more workers, or prepare the data beforehand.</source>
        <translation>请给 DataLoader 更多工作进程，或提前准备好数据。</translation>
    </message>
    <message>
        <source>Give the DataLoader workers with num_workers, or make that code faster.</source>
        <translation>请用 num_workers 给 DataLoader 分配工作进程，或加快那段代码。</translation>
    </message>
    <message>
        <source>Graph breaks cost about {} in Python and in lost fusion.</source>
        <translation>图中断在 Python 和丢失的融合上约耗费 {0}。</translation>
    </message>
    <message>
        <source>Idle time</source>
        <translation>空闲时间</translation>
    </message>
    <message>
        <source>It does not fit the {} of the {}, since a server needs {} for itself.</source>
        <translation>{1} 的 {0} 放不下它，因为服务器自身需要 {2}。</translation>
    </message>
    <message>
        <source>It does not fit.</source>
        <translation>放不下。</translation>
    </message>
    <message>
        <source>It needs {} of these GPUs.</source>
        <translation>它需要 {0} 个这种 GPU。</translation>
    </message>
    <message>
        <source>Its layers split over at most {} GPUs, and those are too few.</source>
        <translation>它的各层至多可拆分到 {0} 个 GPU，而这仍然不够。</translation>
    </message>
    <message>
        <source>Keep one type and one layout from layer to layer, or let torch.compile fuse these steps.</source>
        <translation>请在各层之间保持同一类型和布局，或让 torch.compile 融合这些步骤。</translation>
    </message>
    <message>
        <source>Keep one type and one layout from layer to layer.</source>
        <translation>请在各层之间保持同一类型和布局。</translation>
    </message>
    <message>
        <source>Keep the model as it is: no variant is faster beyond noise.</source>
        <translation>请保持模型不变：没有变体的提速超出噪声。</translation>
    </message>
    <message>
        <source>Keep the model as it is: the faster variants change its outputs.</source>
        <translation>请保持模型不变：更快的变体会改变其输出。</translation>
    </message>
    <message>
        <source>Keep the tensors on the GPU, or copy ahead from pinned memory on another stream.</source>
        <translation>请把张量留在 GPU 上，或在另一个流上从锁页内存提前复制。</translation>
    </message>
    <message>
        <source>Keep their tensors on the GPU.</source>
        <translation>请把它们的张量留在 GPU 上。</translation>
    </message>
    <message>
        <source>Keep values on the GPU: move .item(), .cpu() and branches on tensors out of the step, and copy with non_blocking=True.</source>
        <translation>请把数值留在 GPU 上：将 .item()、.cpu() 和依赖张量的分支移出该步，并用 non_blocking=True 复制。</translation>
    </message>
    <message>
        <source>Launching operators</source>
        <translation>启动算子</translation>
    </message>
    <message>
        <source>Layers are compared uncompiled, and with graph optimizations off. Only the final outputs show the effect of those.</source>
        <translation>各层是在未编译且关闭图优化的情况下比较的。只有最终输出体现它们的影响。</translation>
    </message>
    <message>
        <source>Make that code faster, or run it ahead in another thread or process.</source>
        <translation>请加快那段代码，或在另一个线程或进程中提前运行。</translation>
    </message>
    <message>
        <source>Make the models return their scores, or their loss.</source>
        <translation>请让模型返回其分数或损失。</translation>
    </message>
    <message>
        <source>Memory allocation</source>
        <translation>内存分配</translation>
    </message>
    <message>
        <source>Move that line out of the compiled code, or rewrite it. PyTorch&apos;s reason: {}</source>
        <translation>请把该行移出编译的代码，或改写它。PyTorch 给出的原因：{0}</translation>
    </message>
    <message>
        <source>No variant could be measured.</source>
        <translation>没有任何变体能够测量。</translation>
    </message>
    <message>
        <source>Not measured: the budget of time was used up.</source>
        <translation>未测量：时间预算已用完。</translation>
    </message>
    <message>
        <source>Not measured: tuning was stopped.</source>
        <translation>未测量：调优已停止。</translation>
    </message>
    <message>
        <source>ONNX Runtime chooses the layout itself, so channels last does not apply.</source>
        <translation>ONNX Runtime 自行选择布局，因此“通道在后”不适用。</translation>
    </message>
    <message>
        <source>max pool</source>
        <translation>最大池化</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>median of {} runs; p5 {}, p95 {}</source>
        <translation>{0} 次运行的中位数；p5 {1}，p95 {2}</translation>
    </message>
    <message>
        <source>median of {} steps; p5 {}, p95 {}</source>
        <translation>{0} 步的中位数；p5 {1}，p95 {2}</translation>
    </message>
    <message>
        <source>module {}</source>
        <translation>模块 {}</translation>
    </message>
    <message>
        <source>names no program</source>
        <translation>未指定程序</translation>
    </message>
    <message>
        <source>no rule for this operator</source>
        <translation>此算子没有计数规则</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>none: the kind was told from a kernel&apos;s name</source>
        <translation>无：类别由内核名称判断</translation>
    </message>
    <message>
        <source>norm</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>not run: the runtime removed it, or computed it in advance</source>
        <translation>未运行：运行时已将其移除或预先算出</translation>
    </message>
    <message>
        <source>on {}</source>
        <translation>在 {0} 上</translation>
    </message>
    <message>
        <source>one step of decoding, at a context of {}</source>
        <translation>上下文为 {0} 时的一步解码</translation>
    </message>
    <message>
        <source>only {} has it</source>
        <translation>只有 {0} 有此输出</translation>
    </message>
    <message>
        <source>optimizations: {}</source>
        <translation>优化：{0}</translation>
    </message>
    <message>
        <source>out of date, measured for {}</source>
        <translation>已过时，测量时为 {0}</translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>output {} → {}</source>
        <translation>输出 {0} → {1}</translation>
    </message>
    <message>
        <source>params</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>partly matched</source>
        <translation>部分匹配</translation>
    </message>
    <message>
        <source>peak activation memory {}</source>
        <translation>激活值峰值内存 {0}</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>product</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>reads and writes {}</source>
        <translation>读写 {0}</translation>
    </message>
    <message>
        <source>reads {}, writes {}; {} FLOPs per byte</source>
        <translation>读取 {0}，写入 {1}；每字节 {2} FLOPs</translation>
    </message>
    <message>
        <source>recurrent cell</source>
        <translation>循环单元</translation>
    </message>
    <message>
        <source>reduction</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>softmax</source>
        <translation>Softmax</translation>
    </message>
    <message>
        <source>step {}</source>
        <translation>第 {0} 步</translation>
    </message>
    <message>
        <source>stride</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>strided copy</source>
        <translation>带步长的复制</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>text in UTF-16, as PowerShell writes it</source>
        <translation>UTF-16 文本，如 PowerShell 所写</translation>
    </message>
    <message>
        <source>that is the GPU&apos;s idle time alone</source>
        <translation>仅为 GPU 的空闲时间</translation>
    </message>
    <message>
        <source>the GPU alone allows {}</source>
        <translation>仅就 GPU 而言可达 {0}</translation>
    </message>
    <message>
        <source>the argument &apos;{}&apos; of {}</source>
        <translation>{1} 的参数“{0}”</translation>
    </message>
    <message>
        <source>the device&apos;s peak speed is unknown</source>
        <translation>设备的峰值速度未知</translation>
    </message>
    <message>
        <source>the engine&apos;s own GPU time</source>
        <translation>引擎自身的 GPU 时间</translation>
    </message>
    <message>
        <source>the file&apos;s precision</source>
        <translation>文件自身的精度</translation>
    </message>
    <message>
        <source>the main layers could not be counted</source>
        <translation>无法统计主要的层</translation>
    </message>
    <message>
        <source>the memory that it needs is unknown</source>
        <translation>所需内存未知</translation>
    </message>
    <message>
        <source>the module&apos;s precision</source>
        <translation>模块自身的精度</translation>
    </message>
    <message>
        <source>the operator {}</source>
        <translation>算子 {0}</translation>
    </message>
    <message>
        <source>the operators&apos; costs are unknown</source>
        <translation>算子的开销未知</translation>
    </message>
    <message>
        <source>the runtime left it on the CPU</source>
        <translation>运行时将其留在了 CPU 上</translation>
    </message>
    <message>
        <source>the size of {} does not fit its shape</source>
        <translation>{0} 的大小与其形状不符</translation>
    </message>
    <message>
        <source>the sizes of its sweep do not fit</source>
        <translation>其扫描的大小不匹配</translation>
    </message>
    <message>
        <source>the sum of the layers</source>
        <translation>各层之和</translation>
    </message>
    <message>
        <source>the trace has no time for it</source>
        <translation>跟踪文件中没有它的时间</translation>
    </message>
    <message>
        <source>torch.profiler lost kernels in every run, so the layers&apos; times would be too low.</source>
        <translation>torch.profiler 在每次运行中都丢失了内核，各层的时间会偏低。</translation>
    </message>
    <message>
        <source>torch.profiler lost kernels in {} of {} runs. The layers&apos; times come from the others.</source>
        <translation>torch.profiler 在 {1} 次运行中的 {0} 次丢失了内核。各层的时间来自其余运行。</translation>
    </message>
    <message>
        <source>torch.profiler saw no kernel on the GPU, so there are no times.</source>
        <translation>torch.profiler 在 GPU 上未发现任何内核，因此没有耗时数据。</translation>
    </message>
    <message>
        <source>torch.profiler wrote only a part of its trace, so there are no times.</source>
        <translation>torch.profiler 只写出了部分跟踪记录，因此没有时间数据。</translation>
    </message>
    <message>
        <source>transposed convolution</source>
        <translation>转置卷积</translation>
    </message>
    <message>
        <source>transposing copy</source>
        <translation>转置复制</translation>
    </message>
    <message>
        <source>trtexec gives medians, and no single steps.</source>
        <translation>trtexec 只给出中位数，没有单独的步。</translation>
    </message>
    <message>
        <source>trtexec&apos;s output holds no times per layer.</source>
        <translation>trtexec 的输出不含逐层时间。</translation>
    </message>
    <message>
        <source>trtexec&apos;s times come with no shapes, weights or edges, so the counts are unknown.</source>
        <translation>trtexec 的计时不带形状、权重和边，因此计数未知。</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>true, since layer_types has sliding layers</source>
        <translation>true，因为 layer_types 中有滑动窗口层</translation>
    </message>
    <message>
        <source>unknown, because its cost is unknown</source>
        <translation>未知，因为其开销未知</translation>
    </message>
    <message>
        <source>weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>weights and peak activations</source>
        <translation>权重和激活值峰值</translation>
    </message>
    <message>
        <source>weights, cache and activations</source>
        <translation>权重、缓存和激活值</translation>
    </message>
    <message>
        <source>weights, gradients and activations</source>
        <translation>权重、梯度和激活值</translation>
    </message>
    <message>
        <source>window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>{} (all operators)</source>
        <translation>{}（全部算子）</translation>
    </message>
    <message>
        <source>{} (assumed)</source>
        <translation>{0}（假定）</translation>
    </message>
    <message>
        <source>{} (process {})</source>
        <translation>{0}（进程 {1}）</translation>
    </message>
    <message>
        <source>{} (process {}, GPU {}, {} of kernels)</source>
        <translation>{0}（进程 {1}，GPU {2}，内核用时 {3}）</translation>
    </message>
    <message>
        <source>{} ({} against {})</source>
        <translation>{0}（{1}，预测为 {2}）</translation>
    </message>
    <message>
        <source>{} ({})</source>
        <translation>{0}（{1}）</translation>
    </message>
    <message>
        <source>{} GPUs</source>
        <translation>{0} 个 GPU</translation>
    </message>
    <message>
        <source>{} additions</source>
        <translation>{0} 次加法</translation>
    </message>
    <message>
        <source>{} and {} more</source>
        <translation>{0} 及另外 {1} 个</translation>
    </message>
    <message>
        <source>{} at {}</source>
        <translation>{1} 的 {0}</translation>
    </message>
    <message>
        <source>{} changed while it was sent.</source>
        <translation>{0} 在发送过程中发生了变化。</translation>
    </message>
    <message>
        <source>{} channels</source>
        <translation>{0} 通道</translation>
    </message>
    <message>
        <source>{} could not be read: {}.</source>
        <translation>无法读取 {0}：{1}。</translation>
    </message>
    <message>
        <source>{} could not be started on the other machine: {}.</source>
        <translation>无法在另一台机器上启动 {0}：{1}。</translation>
    </message>
    <message>
        <source>{} could not be started: {}.</source>
        <translation>无法启动 {0}：{1}。</translation>
    </message>
    <message>
        <source>{} could not be written: {}.</source>
        <translation>无法写入 {0}：{1}。</translation>
    </message>
    <message>
        <source>{} crashed ({}).</source>
        <translation>{0} 崩溃（{1}）。</translation>
    </message>
    <message>
        <source>{} did not answer in time.</source>
        <translation>{0} 响应超时。</translation>
    </message>
    <message>
        <source>{} does not start on {}: {}.</source>
        <translation>{0} 无法在 {1} 上启动：{2}。</translation>
    </message>
    <message>
        <source>{} each</source>
        <translation>每个 {0}</translation>
    </message>
    <message>
        <source>{} elements</source>
        <translation>{0} 元素</translation>
    </message>
    <message>
        <source>{} fewer FLOPs</source>
        <translation>FLOPs 减少 {0}</translation>
    </message>
    <message>
        <source>{} fewer params</source>
        <translation>参数量减少 {0}</translation>
    </message>
    <message>
        <source>{} frames/s</source>
        <translation>{0} 帧/秒</translation>
    </message>
    <message>
        <source>{} has no kernels for {}, whose compute capability is {}.</source>
        <translation>{0} 没有适用于 {1}（计算能力 {2}）的内核。</translation>
    </message>
    <message>
        <source>{} has no layerheat on the PATH that ssh gets, or in ~/.local/bin.</source>
        <translation>在 {0} 上，ssh 的 PATH 和 ~/.local/bin 中都没有 layerheat。</translation>
    </message>
    <message>
        <source>{} has no memory left.</source>
        <translation>{0} 没有剩余显存。</translation>
    </message>
    <message>
        <source>{} holds a model, weights or other binary data, and will not be overwritten.</source>
        <translation>{0} 含有模型、权重或其他二进制数据，不会被覆盖。</translation>
    </message>
    <message>
        <source>{} in {}</source>
        <translation>{0}（{1}）</translation>
    </message>
    <message>
        <source>{} in {} cannot take {}: {}.</source>
        <translation>{1} 中的 {0} 无法接受 {2}：{3}。</translation>
    </message>
    <message>
        <source>{} inner</source>
        <translation>{0} 内维</translation>
    </message>
    <message>
        <source>{} inputs</source>
        <translation>{0} 个输入</translation>
    </message>
    <message>
        <source>{} is a saved analysis, and will not be overwritten.</source>
        <translation>{0} 是已保存的分析，不会被覆盖。</translation>
    </message>
    <message>
        <source>{} is a trace that a profiler recorded, and will not be overwritten.</source>
        <translation>{0} 是性能分析器记录的跟踪文件，不会被覆盖。</translation>
    </message>
    <message>
        <source>{} is an input, and will not be overwritten.</source>
        <translation>{0} 是输入文件，不会被覆盖。</translation>
    </message>
    <message>
        <source>{} is in operators whose FLOPs are unknown</source>
        <translation>{} 位于 FLOPs 未知的算子中</translation>
    </message>
    <message>
        <source>{} is not CUPTI: it has no {}.</source>
        <translation>{0} 不是 CUPTI：缺少 {1}。</translation>
    </message>
    <message>
        <source>{} is one shape too many: the model has {} ({}).</source>
        <translation>形状 {0} 是多余的：模型只有 {1}（{2}）。</translation>
    </message>
    <message>
        <source>{} kernels in eager mode</source>
        <translation>即时模式下 {0} 个内核</translation>
    </message>
    <message>
        <source>{} keys</source>
        <translation>{0} Key</translation>
    </message>
    <message>
        <source>{} lacks a kernel of this model for the compute capability of {}.</source>
        <translation>{0} 缺少此模型在 {1} 的计算能力下所需的内核。</translation>
    </message>
    <message>
        <source>{} less weight memory</source>
        <translation>权重内存减少 {0}</translation>
    </message>
    <message>
        <source>{} more FLOPs</source>
        <translation>FLOPs 增加 {0}</translation>
    </message>
    <message>
        <source>{} more params</source>
        <translation>参数量增加 {0}</translation>
    </message>
    <message>
        <source>{} more weight memory</source>
        <translation>权重内存增加 {0}</translation>
    </message>
    <message>
        <source>{} new tokens, at a context of {}</source>
        <translation>上下文为 {1} 时的 {0} 个新词元</translation>
    </message>
    <message>
        <source>{} nodes</source>
        <translation>{0} 个节点</translation>
    </message>
    <message>
        <source>{} numbers</source>
        <translation>{0} 个数</translation>
    </message>
    <message>
        <source>{} of the time is in calls that the counted run did not make, and is unattributed.</source>
        <translation>{0} 的时间属于计数运行中未出现的调用，因此未归属。</translation>
    </message>
    <message>
        <source>{} of the trace&apos;s {} layers match no node of the model: {}.</source>
        <translation>跟踪文件的 {1} 层中有 {0} 层与模型的节点不匹配：{2}。</translation>
    </message>
    <message>
        <source>{} of the {} profiled</source>
        <translation>占所分析的 {1} 的 {0}</translation>
    </message>
    <message>
        <source>{} of those MACs</source>
        <translation>其中 {0} MACs</translation>
    </message>
    <message>
        <source>{} on {}</source>
        <translation>{0}，设备为 {1}</translation>
    </message>
    <message>
        <source>{} or {}</source>
        <translation>{0} 或 {1}</translation>
    </message>
    <message>
        <source>{} outputs</source>
        <translation>{0} 输出</translation>
    </message>
    <message>
        <source>{} params</source>
        <translation>{0} 个参数</translation>
    </message>
    <message>
        <source>{} per kernel</source>
        <translation>每个内核 {0}</translation>
    </message>
    <message>
        <source>{} per launch</source>
        <translation>每次启动 {0}</translation>
    </message>
    <message>
        <source>{} per token</source>
        <translation>每个词元 {0}</translation>
    </message>
    <message>
        <source>{} points</source>
        <translation>{0} 点</translation>
    </message>
    <message>
        <source>{} positions</source>
        <translation>{0} 位置</translation>
    </message>
    <message>
        <source>{} queries</source>
        <translation>{0} Query</translation>
    </message>
    <message>
        <source>{} ran in float</source>
        <translation>{0} 以浮点运行</translation>
    </message>
    <message>
        <source>{} ran out of memory.</source>
        <translation>{0} 显存不足。</translation>
    </message>
    <message>
        <source>{} samples/s</source>
        <translation>{0} 样本/秒</translation>
    </message>
    <message>
        <source>{} stages</source>
        <translation>{0} 级</translation>
    </message>
    <message>
        <source>{} stopped with status {}.</source>
        <translation>{0} 已退出，状态码为 {1}。</translation>
    </message>
    <message>
        <source>{} takes NAME=VALUE, and &apos;{}&apos; has no name.</source>
        <translation>{0} 需要“名称=值”的形式，而 &apos;{1}&apos; 没有名称。</translation>
    </message>
    <message>
        <source>{} takes the most {}: {}.</source>
        <translation>{0} 占用的{1}最多：{2}。</translation>
    </message>
    <message>
        <source>{} threads</source>
        <translation>{0} 线程</translation>
    </message>
    <message>
        <source>{} ties for the most {}: {}.</source>
        <translation>{0} 占用的{1}并列最多：{2}。</translation>
    </message>
    <message>
        <source>{} times</source>
        <translation>{0} 次</translation>
    </message>
    <message>
        <source>{} tokens</source>
        <translation>{0} 个词元</translation>
    </message>
    <message>
        <source>{} tokens/s of the prompt</source>
        <translation>提示处理 {0} 词元/秒</translation>
    </message>
    <message>
        <source>{} tokens/s, at a context of {}</source>
        <translation>{0} 词元/秒，上下文长度为 {1}</translation>
    </message>
    <message>
        <source>{} took longer than the limit of {} seconds.</source>
        <translation>{0} 的用时超过了 {1} 秒的上限。</translation>
    </message>
    <message>
        <source>{} took more memory than the limit of {}.</source>
        <translation>{0} 占用的内存超过了 {1} 的上限。</translation>
    </message>
    <message>
        <source>{} transforms</source>
        <translation>{0} 次变换</translation>
    </message>
    <message>
        <source>{} units</source>
        <translation>{0} 单元</translation>
    </message>
    <message>
        <source>{} warm-up runs</source>
        <translation>{0} 次预热运行</translation>
    </message>
    <message>
        <source>{} was killed, perhaps because memory ran out.</source>
        <translation>{0} 被强制终止，可能是内存不足。</translation>
    </message>
    <message>
        <source>{} weights</source>
        <translation>{0} 权重</translation>
    </message>
    <message>
        <source>{} width</source>
        <translation>{0} 宽度</translation>
    </message>
    <message>
        <source>{} window</source>
        <translation>{0} 窗口</translation>
    </message>
    <message>
        <source>{} with weights and inputs</source>
        <translation>{0}，含权重和输入</translation>
    </message>
    <message>
        <source>{}, at a stride of {}</source>
        <translation>{0}，步幅为 {1}</translation>
    </message>
    <message>
        <source>{}, for each of {} sequences</source>
        <translation>{0}，共 {1} 个序列</translation>
    </message>
    <message>
        <source>{}, or {} of the {} in all layers</source>
        <translation>{0}，占所有层合计 {2} 的 {1}</translation>
    </message>
    <message>
        <source>{}, or {} of the {} that is known</source>
        <translation>{0}，占已知的 {2} 的 {1}</translation>
    </message>
    <message>
        <source>{}, taking {}</source>
        <translation>{}，占用 {}</translation>
    </message>
    <message>
        <source>{}, {}: compute {} at {} efficiency, memory {} at {}, and {} for starting kernels</source>
        <translation>{0}，{1}：计算 {2}（效率 {3}），访存 {4}（效率 {5}），启动内核 {6}</translation>
    </message>
    <message>
        <source>{}: weights {}, cache {}, activations {}</source>
        <translation>{0}：权重 {1}，缓存 {2}，激活 {3}</translation>
    </message>
    <message>
        <source>{}: {} = {} {}</source>
        <translation>{0}: {1} = {2} {3}</translation>
    </message>
    <message>
        <source>{}; efficiency {}, possible saving {}</source>
        <translation>{0}；效率 {1}，可节省 {2}</translation>
    </message>
    <message>
        <source>Check the input sizes.</source>
        <translation>请检查输入尺寸。</translation>
    </message>
    <message>
        <source>JSON text, not a model</source>
        <translation>一段 JSON 文本，不是模型</translation>
    </message>
    <message>
        <source>Measure at least five.</source>
        <translation>请至少测量五次。</translation>
    </message>
    <message>
        <source>an ExecuTorch program</source>
        <translation>一个 ExecuTorch 程序</translation>
    </message>
    <message>
        <source>its archive&apos;s version</source>
        <translation>其归档版本</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>请选择其他名称。</translation>
    </message>
    <message>
        <source>Choose another type.</source>
        <translation>请选择其他类型。</translation>
    </message>
    <message>
        <source>Give that size once.</source>
        <translation>该尺寸请只给出一次。</translation>
    </message>
    <message>
        <source>Or update LayerHeat.</source>
        <translation>或者更新 LayerHeat。</translation>
    </message>
    <message>
        <source>Reinstall LayerHeat.</source>
        <translation>请重新安装 LayerHeat。</translation>
    </message>
    <message>
        <source>Leave the type out.</source>
        <translation>请省略类型。</translation>
    </message>
    <message>
        <source>90% likely between {} and {}</source>
        <translation>有 90% 的可能介于 {0} 和 {1} 之间</translation>
    </message>
    <message>
        <source>90% likely to be over {}</source>
        <translation>有 90% 的可能超过 {0}</translation>
    </message>
    <message>
        <source>90% of the runs took between {} and {}.</source>
        <translation>90% 的运行耗时介于 {0} 和 {1} 之间。</translation>
    </message>
    <message>
        <source>90% of the runs took {} to {}</source>
        <translation>90% 的运行耗时为 {0} 至 {1}</translation>
    </message>
    <message>
        <source>A GPU description has no key &apos;{}&apos;.</source>
        <translation>GPU 描述中没有键“{0}”。</translation>
    </message>
    <message>
        <source>A and B have the same layers, device and settings, but were timed separately. Any difference in latency is treated as machine noise.</source>
        <translation>A 和 B 的层、设备和设置相同，但分别计时。延迟差异一律视为机器噪声。</translation>
    </message>
    <message>
        <source>A capture applies only to a trace of torch.profiler.</source>
        <translation>捕获仅适用于 torch.profiler 的跟踪。</translation>
    </message>
    <message>
        <source>A layer file applies only to times from trtexec, and this trace is from another tool.</source>
        <translation>层文件只适用于 trtexec 的计时，而此跟踪文件来自其他工具。</translation>
    </message>
    <message>
        <source>A model with PyTorch&apos;s int8 modules can run in float32 only.</source>
        <translation>含 PyTorch int8 模块的模型只能以 float32 运行。</translation>
    </message>
    <message>
        <source>A run takes {} ({}).</source>
        <translation>一次运行耗时 {0}（{1}）。</translation>
    </message>
    <message>
        <source>A saved analysis does not contain its model, so its inputs cannot be changed.</source>
        <translation>已保存的分析不包含模型，因此无法更改输入。</translation>
    </message>
    <message>
        <source>A saved comparison does not contain its models, so its inputs, trace and GPU cannot be changed.</source>
        <translation>已保存的比较不包含模型，因此无法更改输入、跟踪文件或 GPU。</translation>
    </message>
    <message>
        <source>A sparse weight can be shown up to {} elements.</source>
        <translation>稀疏权重最多可显示 {} 个元素。</translation>
    </message>
    <message>
        <source>A tensor of strings cannot be written as .npy.</source>
        <translation>字符串张量无法写为 .npy。</translation>
    </message>
    <message>
        <source>A trace does not contain its model, so its input sizes cannot be changed.</source>
        <translation>跟踪文件不包含模型，因此无法更改输入尺寸。</translation>
    </message>
    <message>
        <source>A trace has no edges, so under autocast each input&apos;s type is guessed from the latest result of the same size.</source>
        <translation>跟踪文件没有边，因此在 autocast 下，每个输入的类型根据最近一个同样大小的结果推测。</translation>
    </message>
    <message>
        <source>A trace has no weights and no edges, so params and activation memory are unknown.</source>
        <translation>跟踪文件没有权重和边，因此参数量和激活内存未知。</translation>
    </message>
    <message>
        <source>A trace or a saved result does not contain the values of weights.</source>
        <translation>跟踪文件或已保存的结果不包含权重的值。</translation>
    </message>
    <message>
        <source>A trace&apos;s step times include the profiler&apos;s overhead.</source>
        <translation>跟踪文件的步骤时间包含分析器的开销。</translation>
    </message>
    <message>
        <source>Accuracy of {}</source>
        <translation>{} 的精度</translation>
    </message>
    <message>
        <source>Add it to the file. With &apos;like&apos;, only the name is needed.</source>
        <translation>请将其加入文件。使用“like”时只需名称。</translation>
    </message>
    <message>
        <source>All {} blocks</source>
        <translation>全部 {0} 个块</translation>
    </message>
    <message>
        <source>Almost the same</source>
        <translation>几乎相同</translation>
    </message>
    <message>
        <source>An earlier profile may have left CUPTI attached, which slows each launch. That may add up to {} to the latency; the layers&apos; times are not affected.</source>
        <translation>先前的性能分析可能使 CUPTI 仍处于附加状态，这会拖慢每次启动。延迟最多可能因此增加 {0}；各层的时间不受影响。</translation>
    </message>
    <message>
        <source>An unsupported operator reads what may be quantized weights ({}), so the params are a lower bound.</source>
        <translation>一个不受支持的算子读取了可能经过量化的权重（{0}），因此参数量只是下限。</translation>
    </message>
    <message>
        <source>As it is</source>
        <translation>原样</translation>
    </message>
    <message>
        <source>Assuming a 1×1 image, because the height and width of &apos;{}&apos; are not set. A real image costs far more.</source>
        <translation>由于未设置“{0}”的高和宽，假定图像为 1×1。真实图像的开销要大得多。</translation>
    </message>
    <message>
        <source>Assuming that quantized weights are read in their stored type, and multiplied in 16 bits.</source>
        <translation>假定量化权重按存储类型读取，并以 16 位相乘。</translation>
    </message>
    <message>
        <source>Assuming that the KV cache is written in place. The default cache of transformers is copied in every step, which is slower at long contexts.</source>
        <translation>假定 KV 缓存原地写入。transformers 的默认缓存每一步都会复制，长上下文时更慢。</translation>
    </message>
    <message>
        <source>Assuming that {}.</source>
        <translation>假定 {0}。</translation>
    </message>
    <message>
        <source>Assuming {}.</source>
        <translation>假定 {0}。</translation>
    </message>
    <message>
        <source>Choose a single step with Model &gt; Choose a Step.</source>
        <translation>可通过“模型 &gt; 选择步骤”选择单个步骤。</translation>
    </message>
    <message>
        <source>Choose another metric under Colour by, or give the inputs&apos; shapes.</source>
        <translation>请在“着色”中另选一个指标，或给出输入的形状。</translation>
    </message>
    <message>
        <source>Choose another precision.</source>
        <translation>请选择其他精度。</translation>
    </message>
    <message>
        <source>Choose another rank with Model &gt; Choose a Rank.</source>
        <translation>可通过“模型 &gt; 选择 rank”换成另一个 rank。</translation>
    </message>
    <message>
        <source>Choose another type under Weights.</source>
        <translation>请在“权重”中选择其他类型。</translation>
    </message>
    <message>
        <source>Choose other sizes.</source>
        <translation>请选择其他尺寸。</translation>
    </message>
    <message>
        <source>Choose the capture of the same model and batch size.</source>
        <translation>请选择同一模型、同一批次大小的捕获。</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类</translation>
    </message>
    <message>
        <source>Code outside PyTorch&apos;s operators, such as NumPy or a Triton kernel, changes a tensor in place. Its work is not counted, so the totals are lower bounds.</source>
        <translation>PyTorch 算子之外的代码（如 NumPy 或 Triton 内核）原地修改了张量。其工作未计入，因此总计为下界。</translation>
    </message>
    <message>
        <source>Code outside PyTorch&apos;s operators, such as a Triton kernel, fills the result of {}. Its work is not counted, so the totals are lower bounds.</source>
        <translation>PyTorch 算子之外的代码（如 Triton 内核）填充了 {0} 的结果。其工作未计入，因此总计为下界。</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Compare two engines of one model, at one batch size.</source>
        <translation>请比较同一模型、同一批大小的两个引擎。</translation>
    </message>
    <message>
        <source>Compared with A, B has {}.</source>
        <translation>与 A 相比，B 的 {0}。</translation>
    </message>
    <message>
        <source>Compiled CPU kernels are not traced one by one. Their time goes to the compiled region, and their cost is unknown.</source>
        <translation>编译后的 CPU 内核不会被逐个跟踪。其时间计入编译区域，开销未知。</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Convert the model with to(memory_format=torch.{}).</source>
        <translation>请用 to(memory_format=torch.{0}) 转换模型。</translation>
    </message>
    <message>
        <source>Copies and casts</source>
        <translation>复制和类型转换</translation>
    </message>
    <message>
        <source>Copy its values from the table.</source>
        <translation>请从表格中复制其值。</translation>
    </message>
    <message>
        <source>Copy the file again, or compare the models again.</source>
        <translation>请重新复制文件，或重新比较模型。</translation>
    </message>
    <message>
        <source>Copy the file again, or open the model and save a new analysis.</source>
        <translation>请重新复制文件，或打开模型并保存新的分析。</translation>
    </message>
    <message>
        <source>Correct the configuration, or download it again.</source>
        <translation>请更正配置，或重新下载。</translation>
    </message>
    <message>
        <source>Count it as a PyTorch module, in Python:</source>
        <translation>请在 Python 中将其作为 PyTorch 模块计数：</translation>
    </message>
    <message>
        <source>Data-dependent shapes come from one run. The model uses random numbers, so they hold only for that input and one seed.</source>
        <translation>取决于数据的形状来自一次运行。模型使用随机数，因此这些形状仅适用于该输入和一个随机种子。</translation>
    </message>
    <message>
        <source>Declared inputs</source>
        <translation>声明的输入</translation>
    </message>
    <message>
        <source>Declared outputs</source>
        <translation>声明的输出</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Doc string</source>
        <translation>文档字符串</translation>
    </message>
    <message>
        <source>Does not fit</source>
        <translation>放不下</translation>
    </message>
    <message>
        <source>Domain</source>
        <translation>域</translation>
    </message>
    <message>
        <source>Drop a trace of the graph&apos;s capture here to add the shapes.</source>
        <translation>将该图捕获过程的跟踪拖到此处即可补充形状。</translation>
    </message>
    <message>
        <source>Dynamic sizes</source>
        <translation>动态尺寸</translation>
    </message>
    <message>
        <source>Each layer of the engine is predicted as one PyTorch kernel. TensorRT&apos;s own kernels are faster.</source>
        <translation>引擎的每一层按一个 PyTorch 内核预测。TensorRT 自己的内核更快。</translation>
    </message>
    <message>
        <source>Every operator was counted from its shapes.</source>
        <translation>每个算子都已根据其形状统计。</translation>
    </message>
    <message>
        <source>Exact</source>
        <translation>精确</translation>
    </message>
    <message>
        <source>Export or convert the model in that precision, or choose &quot;As in the file&quot; under Profile Settings.</source>
        <translation>请按该精度导出或转换模型，或在“性能分析设置”中选择“与文件一致”。</translation>
    </message>
    <message>
        <source>FLOPs: {}</source>
        <translation>FLOPs：{}</translation>
    </message>
    <message>
        <source>Fits</source>
        <translation>放得下</translation>
    </message>
    <message>
        <source>For an exact count, export the model with its weights.</source>
        <translation>要得到准确计数，请连同权重导出模型。</translation>
    </message>
    <message>
        <source>For its first {}, the step waited for earlier work on the GPU. That time is left out.</source>
        <translation>该步的前 {0} 在等待 GPU 上更早的工作，这段时间未计入。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Give one number for all elements, or one for each.</source>
        <translation>请为所有元素给出一个数，或为每个元素各给一个。</translation>
    </message>
    <message>
        <source>Graph break</source>
        <translation>图中断</translation>
    </message>
    <message>
        <source>Graph breaks</source>
        <translation>图中断</translation>
    </message>
    <message>
        <source>Graph&apos;s name</source>
        <translation>图的名称</translation>
    </message>
    <message>
        <source>If it is a custom operator, start LayerHeat with --ops-library and its library.</source>
        <translation>如果是自定义算子，请用 --ops-library 及其库启动 LayerHeat。</translation>
    </message>
    <message>
        <source>If the model cannot run in {}, set the precision to &quot;As in the file&quot; under Profile Settings.</source>
        <translation>如果模型无法以 {0} 运行，请在“性能分析设置”中将精度设为“与文件一致”。</translation>
    </message>
    <message>
        <source>If the model needs longer, raise LAYERHEAT_TIME_LIMIT.</source>
        <translation>如果模型需要更长时间，请调高 LAYERHEAT_TIME_LIMIT。</translation>
    </message>
    <message>
        <source>If the trace covers several steps, mark them with the profiler&apos;s schedule and step().</source>
        <translation>如果跟踪文件涵盖多个步骤，请用分析器的 schedule 和 step() 标记。</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Infinite</source>
        <translation>无穷</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; has the size &apos;{}&apos;, which comes to {} with the given dimensions.</source>
        <translation>输入“{0}”的尺寸为“{1}”，按给定的维度算得 {2}。</translation>
    </message>
    <message>
        <source>Install one of those, or pass the module itself to layerheat.stats or profile, which accept other versions too.</source>
        <translation>请安装其中之一，或将模块本身传给 layerheat.stats 或 profile，它们也支持其他版本。</translation>
    </message>
    <message>
        <source>It fits the {} of the {}, even with the {} that AdamW adds.</source>
        <translation>即使加上 AdamW 的 {2}，也能放进 {1} 的 {0}。</translation>
    </message>
    <message>
        <source>It takes an argument that is not a tensor.</source>
        <translation>它接受一个不是张量的参数。</translation>
    </message>
    <message>
        <source>Its last output: {}</source>
        <translation>最后的输出：{0}</translation>
    </message>
    <message>
        <source>Its scale is not stored in a form that is known, so these are the stored numbers.</source>
        <translation>其缩放系数的存储形式未知，因此这里是存储的原始数字。</translation>
    </message>
    <message>
        <source>Keep the model as it is: there is no variant left to try.</source>
        <translation>请保持模型不变：没有可尝试的变体了。</translation>
    </message>
    <message>
        <source>Layers that multiply in {} take {}, and this GPU is faster in {}.</source>
        <translation>以 {0} 做乘法的层耗时 {1}，而此 GPU 在 {2} 下更快。</translation>
    </message>
    <message>
        <source>Leave that option out, and give the sizes of the inputs.</source>
        <translation>请去掉该选项，并给出输入的尺寸。</translation>
    </message>
    <message>
        <source>Leave that option out.</source>
        <translation>请去掉该选项。</translation>
    </message>
    <message>
        <source>Left out: {}.</source>
        <translation>未计入：{0}。</translation>
    </message>
    <message>
        <source>Lower bounds</source>
        <translation>下界</translation>
    </message>
    <message>
        <source>May not fit</source>
        <translation>可能放不下</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Memory traffic</source>
        <translation>内存访问</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Most of the difference in {} is in {}.</source>
        <translation>{}的差异大部分位于 {}。</translation>
    </message>
    <message>
        <source>No GPU can be used.</source>
        <translation>没有可用的 GPU。</translation>
    </message>
    <message>
        <source>No model is loaded.</source>
        <translation>尚未加载模型。</translation>
    </message>
    <message>
        <source>No node has both a time and known FLOPs, or the device&apos;s peak speed is unknown.</source>
        <translation>没有节点同时具有时间和已知的 FLOPs，或设备的峰值性能未知。</translation>
    </message>
    <message>
        <source>No node reads some weights ({}), and they may be tied to others. They are not counted, so the params are a lower bound.</source>
        <translation>有些权重没有节点读取（{0}），它们可能与其他权重绑定。这些权重未计入，因此参数量为下界。</translation>
    </message>
    <message>
        <source>Nodes on the CPU</source>
        <translation>CPU 上的节点</translation>
    </message>
    <message>
        <source>None of the trace&apos;s events match a node of this model.</source>
        <translation>跟踪文件中没有事件与此模型的节点匹配。</translation>
    </message>
    <message>
        <source>Nothing was run. The time is {}.</source>
        <translation>未实际运行。时间{0}。</translation>
    </message>
    <message>
        <source>On the meta device {} has no values. Assuming whole sequences of text with no padding.</source>
        <translation>在 meta 设备上 {0} 没有值。假定为没有填充的完整文本序列。</translation>
    </message>
    <message>
        <source>One latency is the engine&apos;s total GPU time. The other is the sum of its layers&apos; times, which is usually higher.</source>
        <translation>一个延迟是引擎的 GPU 总时间，另一个是各层时间之和，后者通常更高。</translation>
    </message>
    <message>
        <source>Only the first {} steps were recorded.</source>
        <translation>仅记录了前 {} 步。</translation>
    </message>
    <message>
        <source>Only {} of the trace&apos;s time was matched to this model&apos;s layers.</source>
        <translation>跟踪文件中只有 {0} 的时间匹配到了此模型的层。</translation>
    </message>
    <message>
        <source>Open the file without choosing a step.</source>
        <translation>请在不选择步骤的情况下打开文件。</translation>
    </message>
    <message>
        <source>Open the trace alone.</source>
        <translation>请单独打开跟踪。</translation>
    </message>
    <message>
        <source>Part of the model could not be counted, so the true figures are higher.</source>
        <translation>模型的一部分无法统计，因此真实数值更高。</translation>
    </message>
    <message>
        <source>Partly unknown</source>
        <translation>部分未知</translation>
    </message>
    <message>
        <source>Peak speed</source>
        <translation>峰值性能</translation>
    </message>
    <message>
        <source>Per-operator overhead</source>
        <translation>每个算子的固定开销</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Possible saving: {} ({}).</source>
        <translation>可节省：{0}（{1}）。</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Products run in bf16, in which this GPU is much slower than in fp16.</source>
        <translation>乘法以 bf16 运行，而此 GPU 的 bf16 比 fp16 慢得多。</translation>
    </message>
    <message>
        <source>Recompiled</source>
        <translation>重新编译</translation>
    </message>
    <message>
        <source>Record the capture of one batch size only.</source>
        <translation>请只记录一种批次大小的捕获。</translation>
    </message>
    <message>
        <source>Replay the step as a CUDA graph, as torch.compile(mode=&quot;reduce-overhead&quot;) and servers outside their eager mode do, or use a larger batch.</source>
        <translation>请像 torch.compile(mode=&quot;reduce-overhead&quot;) 或非 eager 模式的推理服务器那样把该步作为 CUDA 图重放，或增大批大小。</translation>
    </message>
    <message>
        <source>Run the model inside the block.</source>
        <translation>请在该代码块内运行模型。</translation>
    </message>
    <message>
        <source>Run torch.profiler, with record_shapes=True, while the graph is captured.</source>
        <translation>请在捕获图时运行 torch.profiler，并设置 record_shapes=True。</translation>
    </message>
    <message>
        <source>Set LAYERHEAT_CUPTI to the path of a libcupti.so.{}.</source>
        <translation>请将 LAYERHEAT_CUPTI 设为 libcupti.so.{0} 的路径。</translation>
    </message>
    <message>
        <source>Set sizes under Inputs.</source>
        <translation>请在“输入”中设置尺寸。</translation>
    </message>
    <message>
        <source>Set the precision to &quot;As in the file&quot; under Profile Settings.</source>
        <translation>请在“性能分析设置”中将精度设为“与文件一致”。</translation>
    </message>
    <message>
        <source>Several graphs in the capture fit the replay, and they have different shapes.</source>
        <translation>捕获中有多个图与重放相符，且形状各不相同。</translation>
    </message>
    <message>
        <source>Sizes or branches depend on random numbers, so the counts hold for one random seed only.</source>
        <translation>尺寸或分支取决于随机数，因此计数仅适用于一个随机种子。</translation>
    </message>
    <message>
        <source>Sizes or branches depend on the values of the inputs, so the counts hold for this run&apos;s inputs only.</source>
        <translation>尺寸或分支取决于输入的值，因此计数仅适用于本次运行的输入。</translation>
    </message>
    <message>
        <source>Slowest nodes</source>
        <translation>最慢的节点</translation>
    </message>
    <message>
        <source>Some compiled code does not say which operators it stands for: {} of the time is unattributed.</source>
        <translation>部分编译代码未说明对应哪些算子：{} 的时间无法归因。</translation>
    </message>
    <message>
        <source>Some operators have no known cost, so the true time is longer.</source>
        <translation>部分算子的开销未知，因此真实时间更长。</translation>
    </message>
    <message>
        <source>Some replayed kernels were paired with the capture by their order alone. The totals are not certain.</source>
        <translation>部分重放的内核仅按顺序与捕获配对，总计并不确定。</translation>
    </message>
    <message>
        <source>Some replays fit no graph in the capture, and keep only their kernels&apos; names: {}.</source>
        <translation>部分重放与捕获中的图均不相符，仅保留内核名称：{}。</translation>
    </message>
    <message>
        <source>Some weights are truncated: {}. The header is complete, so the counts are correct.</source>
        <translation>部分权重被截断：{0}。文件头完整，因此计数正确。</translation>
    </message>
    <message>
        <source>Some weights have not been downloaded ({}). Their types and sizes come from the configuration.</source>
        <translation>部分权重尚未下载（{0}）。其类型和大小取自配置。</translation>
    </message>
    <message>
        <source>Start LayerHeat with --data to give real inputs.</source>
        <translation>请用 --data 启动 LayerHeat 以提供真实输入。</translation>
    </message>
    <message>
        <source>The 99% interval for B is {} faster to {} slower.</source>
        <translation>B 的 99% 置信区间为快 {0} 到慢 {1}。</translation>
    </message>
    <message>
        <source>The 99% interval is {} to {} faster.</source>
        <translation>99% 置信区间为快 {0} 到 {1}。</translation>
    </message>
    <message>
        <source>The 99% interval is {} to {} slower.</source>
        <translation>99% 置信区间为慢 {0} 到 {1}。</translation>
    </message>
    <message>
        <source>The CPU&apos;s peak speed could not be measured, so nodes are not marked as compute-bound or memory-bound.</source>
        <translation>无法测量 CPU 的峰值性能，因此未标出节点受计算还是内存限制。</translation>
    </message>
    <message>
        <source>The FLOPs are exact, but some sizes are unknown.</source>
        <translation>FLOPs 是精确的，但部分尺寸未知。</translation>
    </message>
    <message>
        <source>The GPU works for {}, and waits for the CPU for {}.</source>
        <translation>GPU 工作 {0}，等待 CPU {1}。</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; needs a value of type {}, and &apos;{}&apos; is not one.</source>
        <translation>参数“{0}”需要 {1} 类型的值，而“{2}”不是。</translation>
    </message>
    <message>
        <source>The batch must be 1 to {} sequences, with 1 to {} new tokens each. The same maximum applies to cached tokens.</source>
        <translation>批必须包含 1 到 {0} 个序列，每个有 1 到 {1} 个新词元。缓存词元的上限相同。</translation>
    </message>
    <message>
        <source>The capture file records no capture of a CUDA graph.</source>
        <translation>捕获文件中没有 CUDA 图的捕获。</translation>
    </message>
    <message>
        <source>The capture is of another graph. The replay runs {} kernels, and the capture launches {}.</source>
        <translation>捕获属于另一个图。重放运行 {} 个内核，而捕获启动 {} 个。</translation>
    </message>
    <message>
        <source>The capture is of another graph: it launches other kernels than the replay runs.</source>
        <translation>捕获属于另一个图：其启动的内核与重放的不同。</translation>
    </message>
    <message>
        <source>The class {} is not a causal language model.</source>
        <translation>类 {0} 不是因果语言模型。</translation>
    </message>
    <message>
        <source>The configuration does not match the stored weights: {} should be {}, but {} is {}{}.</source>
        <translation>配置与存储的权重不符：{0} 应为 {1}，但 {2} 是 {3}{4}。</translation>
    </message>
    <message>
        <source>The configuration ties the head to the embedding, but their stored weights differ. Both are counted, as transformers loads both.</source>
        <translation>配置把输出头与嵌入绑定，但两者存储的权重不同。由于 transformers 会加载两者，两者都已计入。</translation>
    </message>
    <message>
        <source>The counted activations and FLOPs include QuantizeLinear and DequantizeLinear, even where a runtime fuses them away.</source>
        <translation>统计的激活值和 FLOPs 包含 QuantizeLinear 和 DequantizeLinear，即使运行时会将其融合掉。</translation>
    </message>
    <message>
        <source>The counts are for the TensorRT engine, in which batch norms are folded into the weights.</source>
        <translation>计数针对 TensorRT 引擎，其中批归一化已折叠进权重。</translation>
    </message>
    <message>
        <source>The device&apos;s peak in {} could not be measured, so nodes of that type are not marked as compute-bound or memory-bound.</source>
        <translation>无法测量设备在 {0} 下的峰值，因此未标出该类型的节点受计算还是内存限制。</translation>
    </message>
    <message>
        <source>The device&apos;s peak speed in {} could not be measured, so nodes are not marked as compute-bound or memory-bound.</source>
        <translation>无法测量设备在 {0} 下的峰值性能，因此未标出节点受计算还是内存限制。</translation>
    </message>
    <message>
        <source>The extra {} is noise, or the profiler&apos;s effect on the layers.</source>
        <translation>多出的 {} 是噪声，或分析器对各层的影响。</translation>
    </message>
    <message>
        <source>The file is incomplete or damaged: it starts as an ONNX model, but ends too early.</source>
        <translation>文件不完整或已损坏：开头是 ONNX 模型，但过早结束。</translation>
    </message>
    <message>
        <source>The file&apos;s weights are truncated. The header is complete, so the counts are correct.</source>
        <translation>文件中的权重被截断。文件头完整，因此计数正确。</translation>
    </message>
    <message>
        <source>The folder has several sets of weights ({}), so types and sizes come from the configuration.</source>
        <translation>文件夹中有多套权重（{0}），因此类型和大小取自配置。</translation>
    </message>
    <message>
        <source>The forward and backward passes fit the {} of the {}. An optimizer may not fit: AdamW adds up to {}.</source>
        <translation>前向和反向计算可放进 {1} 的 {0}。优化器可能放不下：AdamW 最多再增加 {2}。</translation>
    </message>
    <message>
        <source>The image&apos;s size is not set. A real image costs far more.</source>
        <translation>未设置图像尺寸。真实图像的开销要大得多。</translation>
    </message>
    <message>
        <source>The kernels were laid on the layers by their names and order. No shapes confirm that.</source>
        <translation>内核按名称和顺序对应到各层，没有形状可以确认。</translation>
    </message>
    <message>
        <source>The kinds of {} were told from kernels&apos; names. Those give no counts, so the totals are lower bounds.</source>
        <translation>{} 的类别由内核名称判断。名称不提供计数，因此总计为下限。</translation>
    </message>
    <message>
        <source>The largest absolute error is {}, and the largest relative error {}.</source>
        <translation>最大绝对误差为 {0}，最大相对误差为 {1}。</translation>
    </message>
    <message>
        <source>The launcher must run the command that follows its arguments, and forward standard input and output.</source>
        <translation>启动器必须运行其参数之后的命令，并转发标准输入和输出。</translation>
    </message>
    <message>
        <source>The layers add up to {}. The engine&apos;s own GPU time is unknown, and is usually less.</source>
        <translation>各层合计 {0}。引擎自身的 GPU 时间未知，通常更短。</translation>
    </message>
    <message>
        <source>The log holds {} tables of times per layer. The last one is shown.</source>
        <translation>日志包含 {0} 个逐层时间表。显示的是最后一个。</translation>
    </message>
    <message>
        <source>The machine was busy when its peak speed was measured, so the roofline may be too low. Profile again when the machine is idle.</source>
        <translation>测量峰值性能时机器正忙，因此屋顶线可能偏低。请在机器空闲时重新分析。</translation>
    </message>
    <message>
        <source>The machine was busy: the runs got only {} of the CPU time that they could use.</source>
        <translation>机器繁忙：这些运行只得到其可用 CPU 时间的 {0}。</translation>
    </message>
    <message>
        <source>The machine&apos;s speed varied, so the latencies are given as ranges. A and B ran alternately.</source>
        <translation>机器速度有波动，因此延迟以范围给出。A 和 B 交替运行。</translation>
    </message>
    <message>
        <source>The model family {} cannot be counted from a configuration. Supported families: {}.</source>
        <translation>模型系列 {0} 无法根据配置计数。支持的系列：{1}。</translation>
    </message>
    <message>
        <source>The model has no input &apos;{}&apos;, so the arrays cannot be matched to its inputs.</source>
        <translation>模型没有输入“{0}”，因此无法将数组与输入对应。</translation>
    </message>
    <message>
        <source>The model has no inputs for a KV cache of dynamic length.</source>
        <translation>模型没有用于动态长度 KV 缓存的输入。</translation>
    </message>
    <message>
        <source>The model is quantized, and its weight files are missing. The size of its weights and the bytes read are lower bounds.</source>
        <translation>模型已量化，但缺少权重文件。权重大小和读取的字节数均为下界。</translation>
    </message>
    <message>
        <source>The model was exported on the meta device or with fake tensors, so the file holds no weights. Profiling uses generated weights.</source>
        <translation>模型是在 meta 设备上或用伪张量导出的，因此文件不含权重。性能分析使用生成的权重。</translation>
    </message>
    <message>
        <source>The model was optimized for mobile devices. Its times here may differ from those with XNNPACK&apos;s kernels.</source>
        <translation>模型针对移动设备做过优化。此处的时间可能与使用 XNNPACK 内核时不同。</translation>
    </message>
    <message>
        <source>The model was traced in training mode, so dropout and batch statistics are active.</source>
        <translation>模型是在训练模式下跟踪的，因此 dropout 和批统计处于启用状态。</translation>
    </message>
    <message>
        <source>The model&apos;s maximum context is {}.</source>
        <translation>模型的最大上下文为 {0}。</translation>
    </message>
    <message>
        <source>The module computes on sharded tensors. The params cover the whole model, but the work covers only this rank, so it is a lower bound.</source>
        <translation>该模块在分片张量上计算。参数量涵盖整个模型，但计算量只涵盖此 rank，因此是下界。</translation>
    </message>
    <message>
        <source>The module exchanges data with other ranks, so it may hold only a shard of the weights. The params are a lower bound.</source>
        <translation>该模块与其他 rank 交换数据，因此可能只持有权重的一个分片。参数量为下界。</translation>
    </message>
    <message>
        <source>The module launches kernels outside PyTorch&apos;s operators: {}. Their work is not counted, so the totals are lower bounds.</source>
        <translation>该模块在 PyTorch 算子之外启动了内核：{0}。其工作未计入，因此总计为下界。</translation>
    </message>
    <message>
        <source>The module reads results that no operator made, as from NumPy, another thread or optimized TorchScript. That work is not counted, so the totals are lower bounds.</source>
        <translation>该模块读取了并非由算子产生的结果，例如来自 NumPy、其他线程或优化后的 TorchScript。这些工作未计入，因此总计为下界。</translation>
    </message>
    <message>
        <source>The module replays a CUDA graph. Its work is not counted, so the totals are lower bounds.</source>
        <translation>该模块重放了 CUDA 图。其工作未计入，因此总计为下界。</translation>
    </message>
    <message>
        <source>The nodes add up to {}, but a run without the profiler takes {}. The profiler&apos;s overhead inflates the times of small nodes.</source>
        <translation>各节点合计 {0}，而不带分析器的一次运行用时 {1}。分析器的开销使小节点的时间偏大。</translation>
    </message>
    <message>
        <source>The outputs differ.</source>
        <translation>输出不一致。</translation>
    </message>
    <message>
        <source>The predicted range is wider, since only single operators, or other kinds of model, were measured on the {}.</source>
        <translation>预测范围更宽，因为在 {0} 上只测量过单个算子或其他类型的模型。</translation>
    </message>
    <message>
        <source>The predicted range is wider, since the batch is smaller than those of the measured models: {} of the GPU&apos;s time is in short kernels.</source>
        <translation>预测范围更宽，因为批大小小于已测量模型的批大小：{0} 的 GPU 时间花在短内核中。</translation>
    </message>
    <message>
        <source>The predicted range is wider, since {} of the GPU&apos;s time is in kernels that were not measured on the {} in this number format.</source>
        <translation>预测范围更宽，因为 {0} 的 GPU 时间花在未在 {1} 上以此数值格式测量过的内核中。</translation>
    </message>
    <message>
        <source>The profiler stops when its buffers are full. Profile fewer layers or a shorter sequence.</source>
        <translation>分析器在缓冲区满时会停止。请分析更少的层或更短的序列。</translation>
    </message>
    <message>
        <source>The prompt fits the {} only with chunked prefill. The time to the first token assumes a single pass.</source>
        <translation>提示只有分块预填充才能放进 {0}。首词元时间按一次完成计算。</translation>
    </message>
    <message>
        <source>The run is host-bound. The GPU alone takes {} for A, and {} for B.</source>
        <translation>主机是运行的瓶颈。仅 GPU 部分，A 用时 {0}，B 用时 {1}。</translation>
    </message>
    <message>
        <source>The runtime ran {} on the CPU, taking {} in total.</source>
        <translation>运行时在 CPU 上运行了 {0}，共用时 {1}。</translation>
    </message>
    <message>
        <source>The setting {} differs from layer to layer, which LayerHeat does not support.</source>
        <translation>设置 {0} 因层而异，LayerHeat 不支持。</translation>
    </message>
    <message>
        <source>The setting {} is {}. That changes the counts, and LayerHeat does not support it.</source>
        <translation>设置 {0} 为 {1}。这会改变计数，而 LayerHeat 不支持。</translation>
    </message>
    <message>
        <source>The time was taken without the profiler ({}).</source>
        <translation>该时间在不带性能分析器时测得（{0}）。</translation>
    </message>
    <message>
        <source>The timings are from different devices, {} and {}, so part of the difference comes from the hardware.</source>
        <translation>计时来自不同的设备（{0} 和 {1}），因此部分差异源于硬件。</translation>
    </message>
    <message>
        <source>The timings are out of date. Profile again to fill this chart.</source>
        <translation>计时已过期。请重新分析以填充此图表。</translation>
    </message>
    <message>
        <source>The total includes {} that no node reads: {}.</source>
        <translation>总计包含没有节点读取的 {0}：{1}。</translation>
    </message>
    <message>
        <source>The trace has no layer for {} of the model&apos;s MACs, in {}.</source>
        <translation>跟踪文件中没有与模型 {0} 的 MACs 对应的层，位于 {1}。</translation>
    </message>
    <message>
        <source>The trace has no types for cat and stack, so each is assumed to have the previous node&apos;s type.</source>
        <translation>跟踪文件没有 cat 和 stack 的类型，因此假定其类型与前一个节点相同。</translation>
    </message>
    <message>
        <source>The trace has only kernels and no operators, so costs and modules are unknown.</source>
        <translation>跟踪文件只有内核而没有算子，因此开销和模块未知。</translation>
    </message>
    <message>
        <source>The trace has {} MACs, and the model has {}.</source>
        <translation>跟踪文件有 {0} MACs，而模型有 {1}。</translation>
    </message>
    <message>
        <source>The trace has {} convolution, matmul or attention layers, and the model has {}.</source>
        <translation>跟踪文件有 {0} 个卷积、矩阵乘或注意力层，而模型有 {1} 个。</translation>
    </message>
    <message>
        <source>The trace holds {} ranks: {}. These figures are for rank {}.</source>
        <translation>该跟踪文件包含 {0} 个 rank：{1}。这些数字属于 rank {2}。</translation>
    </message>
    <message>
        <source>The trace is too large: steps × nodes is past the limit of {}.</source>
        <translation>跟踪文件过大：步骤数 × 节点数超过上限 {0}。</translation>
    </message>
    <message>
        <source>The trace lacks some events, so some time is missing.</source>
        <translation>跟踪文件缺少部分事件，因此缺少部分时间。</translation>
    </message>
    <message>
        <source>The trace lacks the kernels of a replayed CUDA graph. The totals are lower bounds, and that work looks like idle time.</source>
        <translation>跟踪文件缺少重放的 CUDA 图的内核。总计为下界，这部分工作看起来像空闲时间。</translation>
    </message>
    <message>
        <source>The trace was recorded with other input sizes, or from another model.</source>
        <translation>跟踪文件是用其他输入尺寸或其他模型记录的。</translation>
    </message>
    <message>
        <source>The two latencies differ by less than the prediction&apos;s margin of error.</source>
        <translation>两个延迟之差小于预测的误差范围。</translation>
    </message>
    <message>
        <source>The type of the weights or cache can be changed only for a language model&apos;s folder or a GGUF file.</source>
        <translation>只有语言模型的文件夹或 GGUF 文件才能更改权重或缓存的类型。</translation>
    </message>
    <message>
        <source>The {} has no tensor cores for bf16, so bf16 runs at the speed of fp32. Choose fp16 instead.</source>
        <translation>{0} 没有支持 bf16 的张量核心，因此 bf16 的速度与 fp32 相同。请改用 fp16。</translation>
    </message>
    <message>
        <source>There is no result for batch size {}.</source>
        <translation>批大小 {0} 没有结果。</translation>
    </message>
    <message>
        <source>There is no result for {} = {}.</source>
        <translation>{0} = {1} 没有结果。</translation>
    </message>
    <message>
        <source>These times have no timeline. Profile the model, or open a trace from torch.profiler or ONNX Runtime.</source>
        <translation>这些计时没有时间线。请分析模型，或打开来自 torch.profiler 或 ONNX Runtime 的跟踪文件。</translation>
    </message>
    <message>
        <source>This chart needs a language model with a KV cache.</source>
        <translation>此图表需要带 KV 缓存的语言模型。</translation>
    </message>
    <message>
        <source>This configuration is not valid JSON, at line {}: {}</source>
        <translation>此配置不是有效的 JSON，位于第 {0} 行：{1}</translation>
    </message>
    <message>
        <source>This file is a trace. Another trace can only be added to a model.</source>
        <translation>此文件是跟踪文件。另一个跟踪文件只能添加到模型上。</translation>
    </message>
    <message>
        <source>This file is not a JSON object that describes a GPU.</source>
        <translation>此文件不是描述 GPU 的 JSON 对象。</translation>
    </message>
    <message>
        <source>This file is not a trace, so a step, rank or layer file does not apply.</source>
        <translation>此文件不是跟踪文件，因此步骤、rank 和层文件均不适用。</translation>
    </message>
    <message>
        <source>This file is one of {} parts, and the others cannot be found from its name.</source>
        <translation>此文件是 {0} 个分片之一，无法根据其名称找到其他分片。</translation>
    </message>
    <message>
        <source>This is based on a prediction.</source>
        <translation>此结论基于预测。</translation>
    </message>
    <message>
        <source>This is gzipped JSON, but not a trace from {}.</source>
        <translation>这是经 gzip 压缩的 JSON，但不是来自 {0} 的跟踪文件。</translation>
    </message>
    <message>
        <source>This is not a .npy or .npz file.</source>
        <translation>这不是 .npy 或 .npz 文件。</translation>
    </message>
    <message>
        <source>This is not a trace from {}.</source>
        <translation>这不是来自 {0} 的跟踪文件。</translation>
    </message>
    <message>
        <source>This is not valid JSON in UTF-8, at byte {}.</source>
        <translation>这不是有效的 UTF-8 JSON，位于第 {0} 字节。</translation>
    </message>
    <message>
        <source>This metric is zero or unknown for every layer.</source>
        <translation>此指标对每一层都为零或未知。</translation>
    </message>
    <message>
        <source>This model is counted from its configuration, and cannot be run.</source>
        <translation>此模型根据配置计数，无法运行。</translation>
    </message>
    <message>
        <source>This pass ends at {} tokens, past the model&apos;s maximum context of {}.</source>
        <translation>本次计算到第 {0} 个词元结束，超过模型的最大上下文 {1}。</translation>
    </message>
    <message>
        <source>This run may be host-bound, so the predicted range is wider. The host launches about {} kernels, at {} each ({} to {}, depending on the CPU). CUDA graphs or an inference server would remove that overhead.</source>
        <translation>主机可能是本次运行的瓶颈，因此预测范围更宽。主机约启动 {0} 个内核，每个 {1}（视 CPU 而定，为 {2} 到 {3}）。CUDA 图或推理服务器可消除这部分开销。</translation>
    </message>
    <message>
        <source>Time per run</source>
        <translation>每次运行耗时</translation>
    </message>
    <message>
        <source>To count inference, call eval() first.</source>
        <translation>要统计推理，请先调用 eval()。</translation>
    </message>
    <message>
        <source>To see the modules of eager code, record it with with_stack=True.</source>
        <translation>要查看 eager 代码的模块，请用 with_stack=True 记录。</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>词元/秒</translation>
    </message>
    <message>
        <source>Trust</source>
        <translation>可信度</translation>
    </message>
    <message>
        <source>Type real values under Inputs, or start LayerHeat with --data.</source>
        <translation>请在“输入”中键入真实值，或用 --data 启动 LayerHeat。</translation>
    </message>
    <message>
        <source>Under Profile Settings, set the precision to fp32 or &quot;As in the file&quot;.</source>
        <translation>请在“性能分析设置”中将精度设为 fp32 或“与文件一致”。</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Use an adapter that was trained for this model, or move it out of the folder.</source>
        <translation>请使用为此模型训练的适配器，或将其移出文件夹。</translation>
    </message>
    <message>
        <source>Use smaller inputs, or raise LAYERHEAT_MEMORY_LIMIT (in MiB).</source>
        <translation>请使用更小的输入，或调高 LAYERHEAT_MEMORY_LIMIT（单位 MiB）。</translation>
    </message>
    <message>
        <source>Use smaller inputs.</source>
        <translation>请减小输入。</translation>
    </message>
    <message>
        <source>Use the configuration and weights of the same model. To count an edited configuration, save it as a JSON file with another name.</source>
        <translation>请使用同一模型的配置和权重。要对修改过的配置计数，请将其另存为其他名称的 JSON 文件。</translation>
    </message>
    <message>
        <source>What bounds it is unknown.</source>
        <translation>瓶颈未知。</translation>
    </message>
    <message>
        <source>Where the trace has {}, the model has {}.</source>
        <translation>跟踪文件中为 {0} 之处，模型中为 {1}。</translation>
    </message>
    <message>
        <source>With CPU under Device, a different LibTorch is used, which may be newer.</source>
        <translation>在“设备”中选择 CPU 时会使用另一个 LibTorch，它可能更新。</translation>
    </message>
    <message>
        <source>Without the layer file, each layer&apos;s precision and tactic are unknown, so there is no roofline.</source>
        <translation>没有层文件时，各层的精度和策略未知，因此没有屋顶线。</translation>
    </message>
    <message>
        <source>Work of unknown cost is left out, so the predicted latency is a lower bound.</source>
        <translation>开销未知的工作未计入，因此预测延迟是下界。</translation>
    </message>
    <message>
        <source>Work that was launched outside any step is left out: {}.</source>
        <translation>在所有步骤之外启动的工作未计入：{0}。</translation>
    </message>
    <message>
        <source>a Zstandard archive</source>
        <translation>一个 Zstandard 压缩包</translation>
    </message>
    <message>
        <source>float32 or TF32</source>
        <translation>float32 或 TF32</translation>
    </message>
    <message>
        <source>transformers built this folder&apos;s model on the meta device. It is counted in eager mode, and not as a server runs it. No code in the folder was run.</source>
        <translation>此文件夹的模型由 transformers 在 meta 设备上构建。它按 eager 模式计算，而非按服务器的运行方式。未运行文件夹中的任何代码。</translation>
    </message>
    <message>
        <source>unknown or too large for 64 bits</source>
        <translation>未知或超出 64 位</translation>
    </message>
    <message>
        <source>{} MACs</source>
        <translation>{0} MACs</translation>
    </message>
    <message>
        <source>{} active per token</source>
        <translation>每个词元激活 {0}</translation>
    </message>
    <message>
        <source>{} at the peak: weights {}, gradients {}, activations {}</source>
        <translation>峰值 {0}：权重 {1}，梯度 {2}，激活值 {3}</translation>
    </message>
    <message>
        <source>{} does not fit its GPU&apos;s memory.</source>
        <translation>{0} 的 GPU 内存放不下它。</translation>
    </message>
    <message>
        <source>{} elements that are stored, but are not params</source>
        <translation>{} 个已存储但非参数的元素</translation>
    </message>
    <message>
        <source>{} is {}</source>
        <translation>{0} 为 {1}</translation>
    </message>
    <message>
        <source>{} is {} in the trace, but {} in the model.</source>
        <translation>{0} 在跟踪文件中为 {1}，而在模型中为 {2}。</translation>
    </message>
    <message>
        <source>{} of it is GPU idle time</source>
        <translation>其中 {0} 是 GPU 空闲时间</translation>
    </message>
    <message>
        <source>{} of it is between operators</source>
        <translation>其中 {0} 在算子之间</translation>
    </message>
    <message>
        <source>{} of it is copies and casts</source>
        <translation>其中 {0} 是复制和类型转换</translation>
    </message>
    <message>
        <source>{} of it is in {}</source>
        <translation>其中 {0} 在 {1}</translation>
    </message>
    <message>
        <source>{} of stored tensors belong to no known layer, and are not counted: {}.</source>
        <translation>有 {0} 的存储张量不属于任何已知层，未计入：{1}。</translation>
    </message>
    <message>
        <source>{} of the run</source>
        <translation>整次运行的 {0}</translation>
    </message>
    <message>
        <source>{} of the time in {} was matched to this model&apos;s nodes.</source>
        <translation>{1} 中 {0} 的时间已匹配到此模型的节点。</translation>
    </message>
    <message>
        <source>{} of this is counted twice, as it ran in parallel</source>
        <translation>其中 {} 因并行运行而被重复计算</translation>
    </message>
    <message>
        <source>{} saved for the backward pass</source>
        <translation>为反向传播保存 {0}</translation>
    </message>
    <message>
        <source>{} smaller parts</source>
        <translation>{0} 个较小的部分</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>The outputs agree.</source>
        <translation>输出一致。</translation>
    </message>
    <message>
        <source>Update the driver.</source>
        <translation>请更新驱动。</translation>
    </message>
    <message>
        <source>Use smaller sizes.</source>
        <translation>请使用更小的尺寸。</translation>
    </message>
    <message>
        <source>a TensorFlow graph</source>
        <translation>一个 TensorFlow 计算图</translation>
    </message>
    <message>
        <source>This is a folder.</source>
        <translation>这是一个文件夹。</translation>
    </message>
    <message>
        <source>Update LayerHeat.</source>
        <translation>请更新 LayerHeat。</translation>
    </message>
    <message>
        <source>it has no version</source>
        <translation>缺少版本号</translation>
    </message>
    <message>
        <source>(unused weights)</source>
        <translation>（未使用的权重）</translation>
    </message>
    <message>
        <source>Export it again.</source>
        <translation>请重新导出。</translation>
    </message>
    <message>
        <source>Check the disk.</source>
        <translation>请检查磁盘。</translation>
    </message>
    <message>
        <source>The ONNX reader</source>
        <translation>ONNX 读取器</translation>
    </message>
    <message>
        <source>Out of memory.</source>
        <translation>内存不足。</translation>
    </message>
    <message>
        <source>a PDF document</source>
        <translation>一个 PDF 文档</translation>
    </message>
    <message>
        <source>a gzip archive</source>
        <translation>一个 gzip 压缩包</translation>
    </message>
    <message>
        <source>Give it once.</source>
        <translation>请只给出一次。</translation>
    </message>
    <message>
        <source>&quot;FLOPs&quot; {}, params {}</source>
        <translation>“FLOPs” {0}，参数量 {1}</translation>
    </message>
    <message>
        <source>1 run</source>
        <translation>1 次运行</translation>
    </message>
    <message>
        <source>1 warm-up run</source>
        <translation>1 次预热运行</translation>
    </message>
    <message>
        <source>A&apos;s times are {} and B&apos;s are {}.</source>
        <translation>A 的时间为{0}，B 的时间为{1}。</translation>
    </message>
    <message>
        <source>Clear the sweep under Profile Settings.</source>
        <translation>请在性能分析设置中清除扫描。</translation>
    </message>
    <message>
        <source>Correct it there. If it is in UTF-16, as PowerShell writes it, save it as UTF-8.</source>
        <translation>请在该处更正。如果文件是 PowerShell 写出的 UTF-16，请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>Cosine similarity is {}, and signal-to-noise {}.</source>
        <translation>余弦相似度为 {0}，信噪比为 {1}。</translation>
    </message>
    <message>
        <source>End the file&apos;s name in .csv, .json, .md, .html or .txt.</source>
        <translation>请让文件名以 .csv、.json、.md、.html 或 .txt 结尾。</translation>
    </message>
    <message>
        <source>End the file&apos;s name in .svg, .pdf or .png.</source>
        <translation>请让文件名以 .svg、.pdf 或 .png 结尾。</translation>
    </message>
    <message>
        <source>Export the model with that axis dynamic, or clear the sweep under Profile Settings.</source>
        <translation>请在导出模型时将该轴设为动态，或在性能分析设置中清除扫描。</translation>
    </message>
    <message>
        <source>Neither is faster: the two do the same work, and what differs is within noise.</source>
        <translation>两者不分快慢：计算内容相同，差异在噪声范围内。</translation>
    </message>
    <message>
        <source>No activation has a known size.</source>
        <translation>没有大小已知的激活值。</translation>
    </message>
    <message>
        <source>ONNX Runtime {} is too old.</source>
        <translation>ONNX Runtime {0} 版本过旧。</translation>
    </message>
    <message>
        <source>The GPU&apos;s {} must be a number from {} to {}.</source>
        <translation>GPU 的 {} 必须是 {} 到 {} 之间的数。</translation>
    </message>
    <message>
        <source>The GPU&apos;s {} must be text.</source>
        <translation>GPU 的 {} 必须是文本。</translation>
    </message>
    <message>
        <source>The trace holds no operators or kernels in any step.</source>
        <translation>跟踪文件的任何一步中都没有算子或内核。</translation>
    </message>
    <message>
        <source>The work is spread over {} GPUs. Idle is the time in which none of them works.</source>
        <translation>工作分布在 {0} 个 GPU 上。空闲是指它们都不工作的时间。</translation>
    </message>
    <message>
        <source>This configuration nests deeper than the limit of {} levels.</source>
        <translation>该配置的嵌套超过了 {0} 层的上限。</translation>
    </message>
    <message>
        <source>This file holds no layer of the model in the config.json beside it.</source>
        <translation>该文件不含旁边 config.json 所述模型的任何层。</translation>
    </message>
    <message>
        <source>Type its shapes under Inputs, or clear the sweep under Profile Settings.</source>
        <translation>请在“输入”中填写其形状，或在性能分析设置中清除扫描。</translation>
    </message>
    <message>
        <source>a Keras model</source>
        <translation>一个 Keras 模型</translation>
    </message>
    <message>
        <source>a NumPy array</source>
        <translation>一个 NumPy 数组</translation>
    </message>
    <message>
        <source>a tar archive</source>
        <translation>一个 tar 归档</translation>
    </message>
    <message>
        <source>an output error is out of range</source>
        <translation>某个输出误差超出范围</translation>
    </message>
    <message>
        <source>an xz archive</source>
        <translation>一个 xz 压缩包</translation>
    </message>
    <message>
        <source>at a context of {}</source>
        <translation>上下文长度为 {0}</translation>
    </message>
    <message>
        <source>attention with one query</source>
        <translation>单查询注意力</translation>
    </message>
    <message>
        <source>avoidable time</source>
        <translation>可节省时间</translation>
    </message>
    <message>
        <source>batched matmul</source>
        <translation>批量矩阵乘</translation>
    </message>
    <message>
        <source>busy machine</source>
        <translation>机器繁忙</translation>
    </message>
    <message>
        <source>convolution with few channels</source>
        <translation>通道数少的卷积</translation>
    </message>
    <message>
        <source>depthwise convolution larger than 3×3</source>
        <translation>大于 3×3 的深度卷积</translation>
    </message>
    <message>
        <source>for a 1×1 image</source>
        <translation>图像为 1×1</translation>
    </message>
    <message>
        <source>for assumed input sizes</source>
        <translation>输入尺寸为假定值</translation>
    </message>
    <message>
        <source>incomplete</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>it is a numeric tensor in only one model</source>
        <translation>它只在一个模型中是数值张量</translation>
    </message>
    <message>
        <source>it is not a numeric tensor</source>
        <translation>它不是数值张量</translation>
    </message>
    <message>
        <source>it is not a safetensors header</source>
        <translation>它不是 safetensors 文件头</translation>
    </message>
    <message>
        <source>it is truncated</source>
        <translation>它被截断了</translation>
    </message>
    <message>
        <source>it runs at the device&apos;s peak speed</source>
        <translation>已达到设备的峰值性能</translation>
    </message>
    <message>
        <source>its step is 0</source>
        <translation>其步长为 0</translation>
    </message>
    <message>
        <source>(no module)</source>
        <translation>（无模块）</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>a picture</source>
        <translation>一张图片</translation>
    </message>
    <message>
        <source>needs {} of {}</source>
        <translation>需要 {0}，共有 {1}</translation>
    </message>
    <message>
        <source>no inputs</source>
        <translation>无输入</translation>
    </message>
    <message>
        <source>noisy</source>
        <translation>噪声大</translation>
    </message>
    <message>
        <source>one of {} identical blocks</source>
        <translation>{0} 个相同的块之一</translation>
    </message>
    <message>
        <source>skinny matmul</source>
        <translation>窄矩阵乘</translation>
    </message>
    <message>
        <source>sparse matmul</source>
        <translation>稀疏矩阵乘</translation>
    </message>
    <message>
        <source>the machine was busy</source>
        <translation>机器繁忙</translation>
    </message>
    <message>
        <source>the model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>1 number</source>
        <translation>1 个数</translation>
    </message>
    <message>
        <source>1 thread</source>
        <translation>1 线程</translation>
    </message>
    <message>
        <source>any size</source>
        <translation>任意大小</translation>
    </message>
    <message>
        <source>1 input</source>
        <translation>1 个输入</translation>
    </message>
    <message>
        <source>1 param</source>
        <translation>1 个参数</translation>
    </message>
    <message>
        <source>time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>1 node</source>
        <translation>1 个节点</translation>
    </message>
    <message>
        <source>1 GPU</source>
        <translation>1 个 GPU</translation>
    </message>
</context>
<context>
    <name>OverviewChart</name>
    <message>
        <source>Layers with no %1</source>
        <translation>没有 %1 的层</translation>
    </message>
    <message>
        <source>In the order of execution</source>
        <translation>按执行顺序</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
</context>
<context>
    <name>Term</name>
    <message>
        <source>activation</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>another kernel</source>
        <translation>内核不同</translation>
    </message>
    <message>
        <source>another precision</source>
        <translation>精度不同</translation>
    </message>
    <message>
        <source>attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>between nodes</source>
        <translation>节点之间</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>cast</source>
        <translation>类型转换</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>已更改</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>算力</translation>
    </message>
    <message>
        <source>constant</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>control</source>
        <translation>控制流</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>cpu fallback</source>
        <translation>回退到 CPU</translation>
    </message>
    <message>
        <source>elementwise</source>
        <translation>逐元素</translation>
    </message>
    <message>
        <source>embedding</source>
        <translation>嵌入</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>已融合</translation>
    </message>
    <message>
        <source>gained fusion</source>
        <translation>获得融合</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>imported</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>启动开销</translation>
    </message>
    <message>
        <source>launch overhead</source>
        <translation>启动开销</translation>
    </message>
    <message>
        <source>layout conversion</source>
        <translation>布局转换</translation>
    </message>
    <message>
        <source>layout</source>
        <translation>布局</translation>
    </message>
    <message>
        <source>another layout</source>
        <translation>布局不同</translation>
    </message>
    <message>
        <source>cache</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>faster than predicted</source>
        <translation>快于预测</translation>
    </message>
    <message>
        <source>slower than predicted</source>
        <translation>慢于预测</translation>
    </message>
    <message>
        <source>less work</source>
        <translation>计算量更少</translation>
    </message>
    <message>
        <source>lost fusion</source>
        <translation>失去融合</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>访存</translation>
    </message>
    <message>
        <source>more work</source>
        <translation>计算量更多</translation>
    </message>
    <message>
        <source>movement</source>
        <translation>数据搬运</translation>
    </message>
    <message>
        <source>nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>no time</source>
        <translation>无计时</translation>
    </message>
    <message>
        <source>norm</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>not run</source>
        <translation>未运行</translation>
    </message>
    <message>
        <source>other layers</source>
        <translation>其他层</translation>
    </message>
    <message>
        <source>overlap</source>
        <translation>重叠</translation>
    </message>
    <message>
        <source>param</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>pool</source>
        <translation>池化</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>product</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>profiler</source>
        <translation>性能分析器</translation>
    </message>
    <message>
        <source>recurrent</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>reduction</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>resample</source>
        <translation>重采样</translation>
    </message>
    <message>
        <source>same</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>selection</source>
        <translation>选择</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>transform</source>
        <translation>变换</translation>
    </message>
    <message>
        <source>unattributed</source>
        <translation>未归属</translation>
    </message>
    <message>
        <source>unexplained</source>
        <translation>原因不明</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>view</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
</context>
<context>
    <name>TimeChart</name>
    <message>
        <source>nodes of unknown cost</source>
        <translation>开销未知的节点</translation>
    </message>
    <message>
        <source>%1-bound nodes</source>
        <translation>受%1限制的节点</translation>
    </message>
</context>
<context>
    <name>layerheat::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>layerheat::BaseWindow</name>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>Export &amp;Picture…</source>
        <translation>导出图片(&amp;P)…</translation>
    </message>
    <message>
        <source>Copied the picture</source>
        <translation>已复制图片</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Open</source>
        <translation>打开(&amp;O)</translation>
    </message>
    <message>
        <source>C&amp;lose %1</source>
        <translation>关闭 %1(&amp;L)</translation>
    </message>
    <message>
        <source>Copy the &amp;Name</source>
        <translation>复制名称(&amp;N)</translation>
    </message>
    <message>
        <source>Lo&amp;g Scale</source>
        <translation>对数刻度(&amp;G)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Zoom to &amp;Fit</source>
        <translation>适应窗口(&amp;F)</translation>
    </message>
    <message>
        <source>Open &amp;All Modules</source>
        <translation>展开所有模块(&amp;A)</translation>
    </message>
    <message>
        <source>C&amp;lose All Modules</source>
        <translation>折叠所有模块(&amp;L)</translation>
    </message>
    <message>
        <source>Fold &amp;Shape Arithmetic</source>
        <translation>折叠形状运算(&amp;S)</translation>
    </message>
    <message>
        <source>Left to &amp;Right</source>
        <translation>从左到右(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Minimap</source>
        <translation>小地图(&amp;M)</translation>
    </message>
</context>
<context>
    <name>layerheat::BatchChart</name>
    <message>
        <source>Batch size</source>
        <translation>Batch 大小</translation>
    </message>
    <message>
        <source>Samples per second</source>
        <translation>每秒样本数</translation>
    </message>
    <message>
        <source>Latency, with p5 to p95</source>
        <translation>延迟（含 p5 至 p95）</translation>
    </message>
    <message>
        <source>At %1: %2, or %3 samples per second</source>
        <translation>大小为 %1 时：%2，即每秒 %3 个样本</translation>
    </message>
</context>
<context>
    <name>layerheat::CardStrip</name>
    <message>
        <source>The inspector lists the other notes.</source>
        <translation>其余备注见检查器。</translation>
    </message>
    <message>
        <source>Set Sizes</source>
        <translation>设置大小</translation>
    </message>
    <message>
        <source>1 note</source>
        <translation>1 条备注</translation>
    </message>
    <message>
        <source>%1 notes</source>
        <translation>%1 条备注</translation>
    </message>
    <message>
        <source>Measure its time</source>
        <translation>测量耗时</translation>
    </message>
</context>
<context>
    <name>layerheat::ChartPanel</name>
    <message>
        <source>Profile</source>
        <translation>性能分析</translation>
    </message>
    <message>
        <source>Choose Sizes…</source>
        <translation>选择大小…</translation>
    </message>
</context>
<context>
    <name>layerheat::ChartView</name>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
</context>
<context>
    <name>layerheat::CompareWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Open as &amp;A…</source>
        <translation>作为 A 打开(&amp;A)…</translation>
    </message>
    <message>
        <source>Choose Model A</source>
        <translation>选择模型 A</translation>
    </message>
    <message>
        <source>Open as &amp;B…</source>
        <translation>作为 B 打开(&amp;B)…</translation>
    </message>
    <message>
        <source>Choose Model B</source>
        <translation>选择模型 B</translation>
    </message>
    <message>
        <source>&amp;Swap A and B</source>
        <translation>交换 A 和 B(&amp;S)</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>Saved comparison</source>
        <translation>已保存的比较</translation>
    </message>
    <message>
        <source>&amp;Inspect This Model, with Its Weights</source>
        <translation>单独查看此模型及其权重(&amp;I)</translation>
    </message>
    <message>
        <source>Sa&amp;ve Comparison…</source>
        <translation>保存比较(&amp;V)…</translation>
    </message>
    <message>
        <source>&amp;Export CSV…</source>
        <translation>导出 CSV(&amp;E)…</translation>
    </message>
    <message>
        <source>Export Re&amp;port…</source>
        <translation>导出报告(&amp;P)…</translation>
    </message>
    <message>
        <source>Export &amp;Waterfall…</source>
        <translation>导出瀑布图(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>模型(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>性能分析(&amp;P)</translation>
    </message>
    <message>
        <source>Compare &amp;Outputs</source>
        <translation>对比输出(&amp;O)</translation>
    </message>
    <message>
        <source>Profile &amp;Settings…</source>
        <translation>性能分析设置(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Discard the Profile</source>
        <translation>丢弃测量结果(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>搜索(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Next Match</source>
        <translation>下一个匹配(&amp;N)</translation>
    </message>
    <message>
        <source>Pre&amp;vious Match</source>
        <translation>上一个匹配(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Signal-to-noise</source>
        <translation>信噪比</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>色阶</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Shared scale</source>
        <translation>共用色阶</translation>
    </message>
    <message>
        <source>The outputs have not been compared.</source>
        <translation>尚未对比输出。</translation>
    </message>
    <message>
        <source>Compare Outputs</source>
        <translation>对比输出</translation>
    </message>
    <message>
        <source>Latency has not been measured for these inputs.</source>
        <translation>尚未测量这些输入的延迟。</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能分析</translation>
    </message>
    <message>
        <source>Inspector A</source>
        <translation>检查器 A</translation>
    </message>
    <message>
        <source>Inspector B</source>
        <translation>检查器 B</translation>
    </message>
    <message>
        <source>Profile Again</source>
        <translation>重新测量</translation>
    </message>
</context>
<context>
    <name>layerheat::ContextChart</name>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV 缓存</translation>
    </message>
    <message>
        <source>Activations: unknown</source>
        <translation>激活：未知</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活</translation>
    </message>
    <message>
        <source>Tokens in the prompt</source>
        <translation>提示中的词元</translation>
    </message>
    <message>
        <source>Tokens in the cache</source>
        <translation>缓存中的词元</translation>
    </message>
    <message>
        <source>%1, without the server&apos;s own memory</source>
        <translation>%1，已扣除服务器自身的内存</translation>
    </message>
    <message>
        <source>At %1 tokens: %2
Weights %3, cache %4, activations %5</source>
        <translation>%1 个词元时：%2
权重 %3，缓存 %4，激活 %5</translation>
    </message>
</context>
<context>
    <name>layerheat::CsvDialog</name>
    <message>
        <source>With c&amp;onstants and shape arithmetic</source>
        <translation>包含常量和形状运算(&amp;O)</translation>
    </message>
    <message>
        <source>Se&amp;micolons and decimal commas</source>
        <translation>分号和小数逗号(&amp;M)</translation>
    </message>
    <message>
        <source>Export CSV</source>
        <translation>导出 CSV</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Rows</source>
        <translation>行(&amp;R)</translation>
    </message>
    <message>
        <source>Rows: %1. Left out: %2.</source>
        <translation>行数：%1。已省略：%2。</translation>
    </message>
    <message>
        <source>Rows: %1.</source>
        <translation>行数：%1。</translation>
    </message>
</context>
<context>
    <name>layerheat::DeviceBox</name>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>%1 (predicted)</source>
        <translation>%1（预测）</translation>
    </message>
    <message>
        <source>&amp;Predict</source>
        <translation>预测(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>性能分析(&amp;P)</translation>
    </message>
    <message>
        <source>Predict each layer&apos;s latency</source>
        <translation>预测每一层的延迟</translation>
    </message>
    <message>
        <source>Measure each layer&apos;s latency</source>
        <translation>测量每一层的延迟</translation>
    </message>
</context>
<context>
    <name>layerheat::DifferenceTable</name>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>By layer</source>
        <translation>按层</translation>
    </message>
    <message>
        <source>By module</source>
        <translation>按模块</translation>
    </message>
    <message>
        <source>By block</source>
        <translation>按块</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>Nothing differs: every layer has its match.</source>
        <translation>没有差异：每一层都有对应的层。</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>SNR</source>
        <translation>信噪比</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>余弦</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>B − A: %1</source>
        <translation>B − A：%1</translation>
    </message>
    <message>
        <source>Likely cause</source>
        <translation>可能的原因</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Within noise</source>
        <translation>在噪声范围内</translation>
    </message>
    <message>
        <source>Group the rows</source>
        <translation>行的分组方式</translation>
    </message>
    <message>
        <source>The %1 largest of %2. Export to get every row.</source>
        <translation>%2 项中最大的 %1 项。导出可得到所有行。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>差异内容</translation>
    </message>
</context>
<context>
    <name>layerheat::FilterField</name>
    <message>
        <source>A name, an operator or a shape such as 64x56x56. Regular expressions work.</source>
        <translation>名称、算子或形状（如 64x56x56）。支持正则表达式。</translation>
    </message>
</context>
<context>
    <name>layerheat::FindingList</name>
    <message>
        <source>1 more finding</source>
        <translation>另有 1 项发现</translation>
    </message>
    <message>
        <source>%1 more findings</source>
        <translation>另有 %1 项发现</translation>
    </message>
</context>
<context>
    <name>layerheat::FlameChart</name>
    <message>
        <source>Width shows %1. Double-click a bar to zoom in.</source>
        <translation>宽度表示 %1。双击条形可放大。</translation>
    </message>
    <message>
        <source>Width shows %1.</source>
        <translation>宽度表示 %1。</translation>
    </message>
</context>
<context>
    <name>layerheat::GpuTable</name>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Predicted for a server. Click a GPU to see its layers.</source>
        <translation>针对服务器的预测。点击某个 GPU 可查看各层。</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>The number of GPUs that share each layer</source>
        <translation>分担每一层的 GPU 数量</translation>
    </message>
    <message>
        <source>Fits</source>
        <translation>放得下</translation>
    </message>
    <message>
        <source>Whether the whole batch fits these GPUs</source>
        <translation>这些 GPU 是否放得下整个批次</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>用户数</translation>
    </message>
    <message>
        <source>The most users that fit these GPUs at this length</source>
        <translation>在此长度下这些 GPU 最多可容纳的用户数</translation>
    </message>
    <message>
        <source>First token</source>
        <translation>首个词元</translation>
    </message>
    <message>
        <source>The time for one prompt on an idle server</source>
        <translation>空闲服务器处理一个提示的时间</translation>
    </message>
    <message>
        <source>Per user</source>
        <translation>每个用户</translation>
    </message>
    <message>
        <source>The tokens that one user gets each second</source>
        <translation>单个用户每秒得到的词元数</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>词元/秒</translation>
    </message>
    <message>
        <source>The tokens that all users get each second</source>
        <translation>所有用户每秒得到的词元数</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>This table needs a language model&apos;s folder or a GGUF file, as a server runs it.</source>
        <translation>此表需要语言模型的文件夹或 GGUF 文件，并按服务器的方式运行。</translation>
    </message>
</context>
<context>
    <name>layerheat::GraphView</name>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Their figures are added to those of the block before them</source>
        <translation>它们的数值已加到前一个块上</translation>
    </message>
    <message>
        <source>This is the sum over %1 repeated blocks</source>
        <translation>这是 %1 个重复块的总和</translation>
    </message>
    <message>
        <source>Also reads %1</source>
        <translation>还读取 %1</translation>
    </message>
    <message>
        <source>Writes the output %1</source>
        <translation>写入输出 %1</translation>
    </message>
    <message>
        <source>Double-click to close</source>
        <translation>双击折叠</translation>
    </message>
    <message>
        <source>Double-click to open</source>
        <translation>双击展开</translation>
    </message>
</context>
<context>
    <name>layerheat::Histogram</name>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>%1 to %2: %3</source>
        <translation>%1 至 %2：%3</translation>
    </message>
</context>
<context>
    <name>layerheat::HotSpots</name>
    <message>
        <source>Hot Spots</source>
        <translation>热点</translation>
    </message>
    <message>
        <source>This figure is unknown until the inputs&apos; shapes are known.</source>
        <translation>输入形状确定之前，该指标未知。</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>By layer</source>
        <translation>按层</translation>
    </message>
    <message>
        <source>Group the rows</source>
        <translation>行的分组方式</translation>
    </message>
    <message>
        <source>one copy is much slower</source>
        <translation>其中一个副本慢得多</translation>
    </message>
    <message>
        <source>By part</source>
        <translation>按部分</translation>
    </message>
    <message>
        <source>This figure is 0 for every layer. Choose another under Colour by.</source>
        <translation>每一层的此项数值都是 0。请在“着色依据”中另选一项。</translation>
    </message>
    <message>
        <source>%1 takes %2 times as long as identical blocks</source>
        <translation>%1 的耗时是相同块的 %2 倍</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>瓶颈</translation>
    </message>
</context>
<context>
    <name>layerheat::InputsEditor</name>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>The trace does not record the model&apos;s inputs.</source>
        <translation>跟踪文件不记录模型的输入。</translation>
    </message>
    <message>
        <source>The model has no inputs.</source>
        <translation>该模型没有输入。</translation>
    </message>
    <message>
        <source>from the file</source>
        <translation>来自文件</translation>
    </message>
    <message>
        <source>set by you</source>
        <translation>由您设置</translation>
    </message>
    <message>
        <source>as saved</source>
        <translation>与保存时相同</translation>
    </message>
    <message>
        <source>assumed</source>
        <translation>假定</translation>
    </message>
    <message>
        <source>derived from other sizes</source>
        <translation>由其他尺寸推得</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>In the file</source>
        <translation>文件中的声明</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>a dimension of one input</source>
        <translation>一个输入的维度</translation>
    </message>
    <message>
        <source>a dimension of %1 inputs</source>
        <translation>%1 个输入的维度</translation>
    </message>
</context>
<context>
    <name>layerheat::Inspector</name>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Documentation</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>In the file</source>
        <translation>文件中的信息</translation>
    </message>
</context>
<context>
    <name>layerheat::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Open Sa&amp;mple</source>
        <translation>打开示例(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Compare With…</source>
        <translation>与其他模型对比(&amp;C)…</translation>
    </message>
    <message>
        <source>Add a Tr&amp;ace…</source>
        <translation>添加跟踪文件(&amp;A)…</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Save Analysis…</source>
        <translation>保存分析(&amp;S)…</translation>
    </message>
    <message>
        <source>Saved analysis</source>
        <translation>已保存的分析</translation>
    </message>
    <message>
        <source>&amp;Export CSV…</source>
        <translation>导出 CSV(&amp;E)…</translation>
    </message>
    <message>
        <source>Export Re&amp;port…</source>
        <translation>导出报告(&amp;P)…</translation>
    </message>
    <message>
        <source>Export C&amp;hart</source>
        <translation>导出图表(&amp;H)</translation>
    </message>
    <message>
        <source>Export &amp;Trace…</source>
        <translation>导出 Trace(&amp;T)…</translation>
    </message>
    <message>
        <source>Trace for Perfetto</source>
        <translation>用于 Perfetto 的 Trace</translation>
    </message>
    <message>
        <source>Export to Tensor&amp;Board…</source>
        <translation>导出到 TensorBoard(&amp;B)…</translation>
    </message>
    <message>
        <source>Choose TensorBoard&apos;s Log Folder</source>
        <translation>选择 TensorBoard 日志文件夹</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Hot spots</source>
        <translation>热点</translation>
    </message>
    <message>
        <source>Blocks, with repeated ones summed</source>
        <translation>块（重复的块合计）</translation>
    </message>
    <message>
        <source>Types of layer</source>
        <translation>层类型</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Tensors and weights</source>
        <translation>张量和权重</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Time split</source>
        <translation>时间构成</translation>
    </message>
    <message>
        <source>Input sizes</source>
        <translation>输入尺寸</translation>
    </message>
    <message>
        <source>Save the Weight</source>
        <translation>保存权重</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>模型(&amp;M)</translation>
    </message>
    <message>
        <source>Edit the &amp;Inputs</source>
        <translation>编辑输入(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Table of Inputs</source>
        <translation>输入表(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>性能分析(&amp;P)</translation>
    </message>
    <message>
        <source>Measure each layer&apos;s latency</source>
        <translation>测量每一层的延迟</translation>
    </message>
    <message>
        <source>Profile &amp;Settings…</source>
        <translation>性能分析设置(&amp;S)…</translation>
    </message>
    <message>
        <source>Profile settings: another machine, a sweep, precision, runs</source>
        <translation>性能分析设置：其他机器、扫描、精度、运行次数</translation>
    </message>
    <message>
        <source>T&amp;une…</source>
        <translation>调优(&amp;U)…</translation>
    </message>
    <message>
        <source>Try faster ways to run the model</source>
        <translation>尝试更快的模型运行方式</translation>
    </message>
    <message>
        <source>&amp;Discard the Profile</source>
        <translation>丢弃测量结果(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Choose a Step…</source>
        <translation>选择一步(&amp;C)…</translation>
    </message>
    <message>
        <source>Choose a Ran&amp;k…</source>
        <translation>选择 rank(&amp;K)…</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>搜索(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Next Match</source>
        <translation>下一个匹配(&amp;N)</translation>
    </message>
    <message>
        <source>Pre&amp;vious Match</source>
        <translation>上一个匹配(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Hottest Node</source>
        <translation>最热节点(&amp;H)</translation>
    </message>
    <message>
        <source>Ne&amp;xt Hottest</source>
        <translation>下一个热点(&amp;X)</translation>
    </message>
    <message>
        <source>Previous Ho&amp;ttest</source>
        <translation>上一个热点(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Producer</source>
        <translation>上游节点(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Consumer</source>
        <translation>下游节点(&amp;C)</translation>
    </message>
    <message>
        <source>Next B&amp;ranch</source>
        <translation>下一个分支(&amp;R)</translation>
    </message>
    <message>
        <source>Previous Br&amp;anch</source>
        <translation>上一个分支(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>后退(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Forward</source>
        <translation>前进(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Colour By</source>
        <translation>着色依据(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>面板(&amp;P)</translation>
    </message>
    <message>
        <source>Back to the Graph</source>
        <translation>返回计算图</translation>
    </message>
    <message>
        <source>Reset the Layout</source>
        <translation>重置布局</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Inspect</source>
        <translation>检查(&amp;I)</translation>
    </message>
    <message>
        <source>Show the &amp;Weights</source>
        <translation>显示权重(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Documentation</source>
        <translation>文档(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Find Every %1</source>
        <translation>查找所有 %1(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>The file has changed on disk.</source>
        <translation>磁盘上的文件已更改。</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Open the Model Alone</source>
        <translation>单独打开模型</translation>
    </message>
    <message>
        <source>Open the Trace Alone</source>
        <translation>单独打开跟踪文件</translation>
    </message>
    <message>
        <source>Open a Model</source>
        <translation>打开模型</translation>
    </message>
    <message>
        <source>Choose Model B</source>
        <translation>选择模型 B</translation>
    </message>
    <message>
        <source>Choose Model A</source>
        <translation>选择模型 A</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能分析</translation>
    </message>
    <message>
        <source>The timings are out of date: the inputs or the file have changed.</source>
        <translation>时间已过时：输入或文件已更改。</translation>
    </message>
    <message>
        <source>Latency has not been measured for these inputs.</source>
        <translation>尚未测量这些输入的延迟。</translation>
    </message>
    <message>
        <source>This file does not record its inputs. Replace each ? under Inputs with a shape such as 1x3x224x224, or with a value, and press Enter.</source>
        <translation>此文件未记录其输入。请将“输入”中的每个 ? 替换为形状（如 1x3x224x224）或值，然后按 Enter。</translation>
    </message>
    <message>
        <source>Profile Again</source>
        <translation>重新测量</translation>
    </message>
    <message>
        <source>Set Sizes</source>
        <translation>设置大小</translation>
    </message>
    <message>
        <source>Some shapes depend on the data, so the totals are lower bounds.</source>
        <translation>部分形状取决于数据，因此总计为下界。</translation>
    </message>
    <message>
        <source>Run once for shapes</source>
        <translation>运行一次以获取形状</translation>
    </message>
    <message>
        <source>Choose a Trace</source>
        <translation>选择跟踪文件</translation>
    </message>
    <message>
        <source>Choose a Step</source>
        <translation>选择一步</translation>
    </message>
    <message>
        <source>The step&apos;s number in the trace:</source>
        <translation>该步在跟踪文件中的编号：</translation>
    </message>
    <message>
        <source>the median over all</source>
        <translation>所有步的中位数</translation>
    </message>
    <message>
        <source>Choose a Rank</source>
        <translation>选择 rank</translation>
    </message>
    <message>
        <source>The rank&apos;s number, as listed in the notes:</source>
        <translation>rank 的编号（见备注）：</translation>
    </message>
    <message>
        <source>the first rank with kernels</source>
        <translation>第一个有内核的 rank</translation>
    </message>
</context>
<context>
    <name>layerheat::ManualWindow</name>
    <message>
        <source>LayerHeat&apos;s Manual</source>
        <translation>LayerHeat 手册</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
</context>
<context>
    <name>layerheat::MatchList</name>
    <message>
        <source>Only weights</source>
        <translation>仅权重</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>搜索结果</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>What</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Nodes: %1. Tensors and weights: %2.</source>
        <translation>节点：%1。张量和权重：%2。</translation>
    </message>
    <message>
        <source>The first %1 of each are listed.</source>
        <translation>各列出前 %1 个。</translation>
    </message>
</context>
<context>
    <name>layerheat::MemoryChart</name>
    <message>
        <source>Activation memory. The peak is %1, at %2.</source>
        <translation>激活内存。峰值为 %1，位于 %2。</translation>
    </message>
    <message>
        <source>Operators, in the order of execution</source>
        <translation>算子（按执行顺序）</translation>
    </message>
</context>
<context>
    <name>layerheat::Minimap</name>
    <message>
        <source>Minimap</source>
        <translation>小地图</translation>
    </message>
</context>
<context>
    <name>layerheat::ModuleModel</name>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Latency (out of date)</source>
        <translation>延迟（已过期）</translation>
    </message>
</context>
<context>
    <name>layerheat::ModuleTree</name>
    <message>
        <source>Filter the modules</source>
        <translation>筛选模块</translation>
    </message>
    <message>
        <source>Filter by name, operator or shape</source>
        <translation>按名称、算子或形状筛选</translation>
    </message>
    <message>
        <source>Sum repeated blocks</source>
        <translation>合计重复的块</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
</context>
<context>
    <name>layerheat::NodeModel</name>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活量</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Latency (out of date)</source>
        <translation>延迟（已过期）</translation>
    </message>
    <message>
        <source>Median on %1</source>
        <translation>%1 上的中位数</translation>
    </message>
</context>
<context>
    <name>layerheat::NodeTable</name>
    <message>
        <source>Filter the operators</source>
        <translation>筛选算子</translation>
    </message>
    <message>
        <source>Filter by name, operator or shape</source>
        <translation>按名称、算子或形状筛选</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
</context>
<context>
    <name>layerheat::OperatorPanel</name>
    <message>
        <source>(default)</source>
        <translation>（默认）</translation>
    </message>
    <message>
        <source>Docs</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Select a node to read about its operator.</source>
        <translation>选择一个节点以阅读其算子的说明。</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>The node&apos;s metadata</source>
        <translation>节点的元数据</translation>
    </message>
</context>
<context>
    <name>layerheat::PairView</name>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Inputs of A</source>
        <translation>A 的输入</translation>
    </message>
    <message>
        <source>Inputs of B</source>
        <translation>B 的输入</translation>
    </message>
    <message>
        <source>The shape of each input, separated by semicolons. Press Enter to count again.</source>
        <translation>各输入的形状，以分号分隔。按回车键重新计数。</translation>
    </message>
    <message>
        <source>Choose Another File…</source>
        <translation>选择其他文件…</translation>
    </message>
    <message>
        <source>Graph of A</source>
        <translation>A 的计算图</translation>
    </message>
    <message>
        <source>Graph of B</source>
        <translation>B 的计算图</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>峰值内存</translation>
    </message>
    <message>
        <source>Active params</source>
        <translation>激活参数</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV 缓存</translation>
    </message>
    <message>
        <source>Read per token</source>
        <translation>每词元读取</translation>
    </message>
    <message>
        <source>within noise</source>
        <translation>在噪声范围内</translation>
    </message>
    <message>
        <source>within error</source>
        <translation>在误差范围内</translation>
    </message>
</context>
<context>
    <name>layerheat::Panel</name>
    <message>
        <source>The timings are out of date. Profile again to fill this panel.</source>
        <translation>计时已过期。请重新分析以填充此面板。</translation>
    </message>
    <message>
        <source>This panel needs timings, and the model has not been profiled.</source>
        <translation>此面板需要计时数据，而模型尚未进行性能分析。</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能分析</translation>
    </message>
</context>
<context>
    <name>layerheat::PhaseBar</name>
    <message>
        <source>Language Model</source>
        <translation>语言模型</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>词元</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>as stored</source>
        <translation>按原样</translation>
    </message>
    <message>
        <source>16 bits</source>
        <translation>16 位</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Prefill of this many prompt tokens, with an empty cache</source>
        <translation>缓存为空时，预填充这么多提示词元</translation>
    </message>
    <message>
        <source>One step of decoding, with this many tokens in the cache</source>
        <translation>缓存中有这么多词元时的一步解码</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Users send prompts of this many tokens, and each is answered</source>
        <translation>用户发送这么多词元的提示，每个提示都会得到回答</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>One training step on sequences of this many tokens</source>
        <translation>在这么多词元的序列上的一个训练步</translation>
    </message>
    <message>
        <source>The tokens that answer each prompt</source>
        <translation>每个提示的回答的词元数</translation>
    </message>
    <message>
        <source>The users that are served at once</source>
        <translation>同时服务的用户数</translation>
    </message>
    <message>
        <source>Split each layer over this many GPUs, or run as transformers does</source>
        <translation>把每一层拆分到这么多个 GPU，或按 transformers 的方式运行</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV 缓存</translation>
    </message>
    <message>
        <source>full</source>
        <translation>全量</translation>
    </message>
    <message>
        <source>full, checkpointed</source>
        <translation>全量，检查点</translation>
    </message>
    <message>
        <source>LoRA, checkpointed</source>
        <translation>LoRA，检查点</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>微调方式</translation>
    </message>
    <message>
        <source>as needed</source>
        <translation>按需</translation>
    </message>
    <message>
        <source>1, eager</source>
        <translation>1，eager</translation>
    </message>
    <message>
        <source>Decoding</source>
        <translation>解码</translation>
    </message>
    <message>
        <source>Count the weights as if they had this type</source>
        <translation>按此类型统计权重</translation>
    </message>
    <message>
        <source>Count the cache as if it had this type</source>
        <translation>按此类型统计缓存</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
</context>
<context>
    <name>layerheat::PictureDialog</name>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>Export Picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>S&amp;lide, 16:9</source>
        <translation>幻灯片，16:9(&amp;L)</translation>
    </message>
    <message>
        <source>What is on scree&amp;n</source>
        <translation>屏幕上的内容(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Whole graph</source>
        <translation>整个图(&amp;W)</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>Drawing…</source>
        <translation>正在绘制…</translation>
    </message>
    <message>
        <source>%1 × %2 points, as PNG, SVG or PDF</source>
        <translation>%1 × %2 点，可存为 PNG、SVG 或 PDF</translation>
    </message>
</context>
<context>
    <name>layerheat::ProfileDialog</name>
    <message>
        <source>Profile Settings</source>
        <translation>性能分析设置</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>运行位置</translation>
    </message>
    <message>
        <source>&amp;Host</source>
        <translation>主机(&amp;H)</translation>
    </message>
    <message>
        <source>This machine, or user@box</source>
        <translation>本机，或 user@box</translation>
    </message>
    <message>
        <source>A machine that has LayerHeat, reached through ssh and your ssh configuration</source>
        <translation>装有 LayerHeat 的机器，通过 ssh 及您的 ssh 配置连接</translation>
    </message>
    <message>
        <source>&amp;Launcher</source>
        <translation>启动器(&amp;L)</translation>
    </message>
    <message>
        <source>None, or srun --gpus=1</source>
        <translation>无，或 srun --gpus=1</translation>
    </message>
    <message>
        <source>A command that starts the worker, on that machine</source>
        <translation>在该机器上启动工作进程的命令</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>&amp;Warm-up</source>
        <translation>预热(&amp;W)</translation>
    </message>
    <message>
        <source>Runs before measuring</source>
        <translation>测量前的运行次数</translation>
    </message>
    <message>
        <source>&amp;Measured</source>
        <translation>测量(&amp;M)</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Auto is 100, or fewer for a slow model</source>
        <translation>自动为 100 次，模型较慢时会减少</translation>
    </message>
    <message>
        <source>Or &amp;seconds</source>
        <translation>或秒数(&amp;S)</translation>
    </message>
    <message>
        <source>Measure for about this long, if no number of runs is set</source>
        <translation>未设置运行次数时，大约测量这么长时间</translation>
    </message>
    <message>
        <source>Sw&amp;eep</source>
        <translation>扫描(&amp;E)</translation>
    </message>
    <message>
        <source>Batch sizes, as 1, 8, 32; or seq=128, 512</source>
        <translation>批大小，如 1, 8, 32；或 seq=128, 512</translation>
    </message>
    <message>
        <source>The first size is profiled layer by layer. Every size gets a total latency</source>
        <translation>第一个大小逐层分析，每个大小都测量总延迟</translation>
    </message>
    <message>
        <source>Choose none to time each node separately, without fusion</source>
        <translation>选择 none 可不做融合，单独测量每个节点</translation>
    </message>
    <message>
        <source>Runtime</source>
        <translation>运行时</translation>
    </message>
    <message>
        <source>&amp;Threads</source>
        <translation>线程数(&amp;T)</translation>
    </message>
    <message>
        <source>One per core</source>
        <translation>每核一个</translation>
    </message>
    <message>
        <source>P&amp;recision</source>
        <translation>精度(&amp;R)</translation>
    </message>
    <message>
        <source>As in the file</source>
        <translation>与文件一致</translation>
    </message>
    <message>
        <source>amp (predictions only)</source>
        <translation>amp（仅用于预测）</translation>
    </message>
    <message>
        <source>An ONNX file runs in its own types only</source>
        <translation>ONNX 文件只能以其自身的类型运行</translation>
    </message>
    <message>
        <source>&amp;ONNX optimizations</source>
        <translation>ONNX 优化(&amp;O)</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Extended</source>
        <translation>扩展</translation>
    </message>
    <message>
        <source>Basic</source>
        <translation>基础</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Let &amp;cuDNN search for its fastest algorithms</source>
        <translation>让 cuDNN 搜索最快的算法(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Deterministic algorithms only</source>
        <translation>仅使用确定性算法(&amp;D)</translation>
    </message>
    <message>
        <source>Model B</source>
        <translation>模型 B</translation>
    </message>
    <message>
        <source>As A</source>
        <translation>与 A 相同</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>ONNX optimizations</source>
        <translation>ONNX 优化</translation>
    </message>
    <message>
        <source>Save and &amp;Profile</source>
        <translation>保存并分析(&amp;P)</translation>
    </message>
</context>
<context>
    <name>layerheat::RooflineChart</name>
    <message>
        <source>FLOPs per byte</source>
        <translation>每字节 FLOPs</translation>
    </message>
    <message>
        <source>FLOP/s, under the vendor&apos;s published peaks of %1 and %2. A dot&apos;s area is its time.</source>
        <translation>FLOP/s，上方为厂商公布的峰值 %1 和 %2。点的面积表示其时间。</translation>
    </message>
    <message>
        <source>FLOP/s, under the device&apos;s peaks of %1 and %2. A dot&apos;s area is its time.</source>
        <translation>FLOP/s，设备峰值为 %1 和 %2。点的面积表示其时间。</translation>
    </message>
    <message>
        <source>%1, at %2 efficiency (%3)</source>
        <translation>%1，效率 %2（%3）</translation>
    </message>
</context>
<context>
    <name>layerheat::RowView</name>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
</context>
<context>
    <name>layerheat::StartPage</name>
    <message>
        <source>See where a model&apos;s params, FLOPs and time go.</source>
        <translation>看清模型的参数、FLOPs 和时间都花在哪里。</translation>
    </message>
    <message>
        <source>Open a model…</source>
        <translation>打开模型…</translation>
    </message>
    <message>
        <source>Compare two…</source>
        <translation>对比两个模型…</translation>
    </message>
    <message>
        <source>or drop a model, a language model&apos;s folder or a profiler trace here. Drop two to compare them.</source>
        <translation>或将模型、语言模型的文件夹或分析器跟踪文件拖到这里。拖入两个即可比较。</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>A convolutional network, ONNX</source>
        <translation>卷积网络，ONNX</translation>
    </message>
    <message>
        <source>A transformer, from torch.export</source>
        <translation>Transformer，来自 torch.export</translation>
    </message>
    <message>
        <source>A trace of a training step, on a CPU</source>
        <translation>CPU 上一个训练步的跟踪</translation>
    </message>
    <message>
        <source>A language model, from its configuration</source>
        <translation>语言模型，来自其配置</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Compare the network with a lighter one</source>
        <translation>将该网络与更轻量的网络比较</translation>
    </message>
</context>
<context>
    <name>layerheat::StatusBar</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>%1 params</source>
        <translation>参数量 %1</translation>
    </message>
    <message>
        <source>%1 MACs</source>
        <translation>%1 MACs</translation>
    </message>
    <message>
        <source>%1 FLOPs</source>
        <translation>%1 FLOPs</translation>
    </message>
    <message>
        <source>%1 activations</source>
        <translation>激活量 %1</translation>
    </message>
    <message>
        <source>%1 active</source>
        <translation>激活参数 %1</translation>
    </message>
    <message>
        <source>%1 of cache</source>
        <translation>缓存 %1</translation>
    </message>
    <message>
        <source>%1 read per token</source>
        <translation>每词元读取 %1</translation>
    </message>
    <message>
        <source>%1 tokens/s</source>
        <translation>%1 词元/秒</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1，设备 %2</translation>
    </message>
    <message>
        <source>Reading the model</source>
        <translation>正在读取模型</translation>
    </message>
    <message>
        <source>Reading: %1 of %2 MiB</source>
        <translation>正在读取：%1 / %2 MiB</translation>
    </message>
    <message>
        <source>Sending: %1 of %2 MiB</source>
        <translation>正在发送：%1 / %2 MiB</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>正在连接</translation>
    </message>
    <message>
        <source>Running it once</source>
        <translation>正在运行一次</translation>
    </message>
    <message>
        <source>Reading values</source>
        <translation>正在读取数值</translation>
    </message>
    <message>
        <source>Warming up</source>
        <translation>正在预热</translation>
    </message>
    <message>
        <source>Measuring: %1 of %2 runs</source>
        <translation>正在测量：%1 / %2 次</translation>
    </message>
    <message>
        <source>Timing size %1 of %2</source>
        <translation>正在测量第 %1 个大小，共 %2 个</translation>
    </message>
    <message>
        <source>Measuring the device&apos;s peak speed</source>
        <translation>正在测量设备的峰值性能</translation>
    </message>
    <message>
        <source>Drawing</source>
        <translation>正在绘制</translation>
    </message>
    <message>
        <source>Waiting in the launcher&apos;s queue</source>
        <translation>正在启动器的队列中等待</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>正在调优</translation>
    </message>
</context>
<context>
    <name>layerheat::TimelineChart</name>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>GPU stream %1</source>
        <translation>GPU 流 %1</translation>
    </message>
    <message>
        <source>Host thread %1</source>
        <translation>主机线程 %1</translation>
    </message>
    <message>
        <source>GPU idle</source>
        <translation>GPU 空闲</translation>
    </message>
    <message>
        <source>Pauses</source>
        <translation>停顿</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>最长的间隙</translation>
    </message>
    <message>
        <source>The GPU idles for %1.</source>
        <translation>GPU 空闲 %1。</translation>
    </message>
    <message>
        <source>No operator runs for %1.</source>
        <translation>有 %1 没有算子运行。</translation>
    </message>
    <message>
        <source>Scroll to zoom, drag to move, and double-click for the whole step.</source>
        <translation>滚动以缩放，拖动以平移，双击显示整步。</translation>
    </message>
</context>
<context>
    <name>layerheat::ToolBar</name>
    <message>
        <source>Toolbar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>The shape of each input, separated by semicolons. Press Enter to count again.</source>
        <translation>各输入的形状，以分号分隔。按回车键重新计数。</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>着色</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 个</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
</context>
<context>
    <name>layerheat::TuneDialog</name>
    <message>
        <source>Measuring each variant in turns with the model as it is…</source>
        <translation>正在将每个变体与原模型交替测量…</translation>
    </message>
    <message>
        <source>Tune %1</source>
        <translation>调优 %1</translation>
    </message>
    <message>
        <source>%v of %m variants</source>
        <translation>%v / %m 个变体</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Variants</source>
        <translation>变体</translation>
    </message>
    <message>
        <source>Choose a variant to see the code that applies it.</source>
        <translation>选择一个变体以查看应用它的代码。</translation>
    </message>
    <message>
        <source>The code that applies the variant</source>
        <translation>应用该变体的代码</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Copy the Code</source>
        <translation>复制代码</translation>
    </message>
    <message>
        <source>Open the Comparison</source>
        <translation>打开比较</translation>
    </message>
</context>
<context>
    <name>layerheat::Waterfall</name>
    <message>
        <source>Total: within error</source>
        <translation>总计：在误差范围内</translation>
    </message>
    <message>
        <source>Total: within noise</source>
        <translation>总计：在噪声范围内</translation>
    </message>
    <message>
        <source>Total change, A to B</source>
        <translation>从 A 到 B 的总变化</translation>
    </message>
    <message>
        <source>Band of error</source>
        <translation>误差带</translation>
    </message>
    <message>
        <source>Band of noise</source>
        <translation>噪声带</translation>
    </message>
    <message>
        <source>Waterfall</source>
        <translation>瀑布图</translation>
    </message>
</context>
<context>
    <name>layerheat::WeightPanel</name>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>As stored</source>
        <translation>按存储值</translation>
    </message>
    <message>
        <source>Save .npy…</source>
        <translation>保存 .npy…</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Stored tensor</source>
        <translation>存储的张量</translation>
    </message>
    <message>
        <source>Show the quantized numbers in place of the real values</source>
        <translation>显示量化后的数字，而非实际值</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Select a layer that has weights, or search for a weight.</source>
        <translation>请选择带权重的层，或搜索某个权重。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>%1, shown as its real values</source>
        <translation>%1，显示为实际值</translation>
    </message>
    <message>
        <source>That is too many values to copy. Save them as .npy.</source>
        <translation>数值太多，无法复制。请保存为 .npy。</translation>
    </message>
</context>
</TS>
