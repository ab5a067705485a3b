<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name>Chart</name>
    <message>
        <source>Graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Überblick</translation>
    </message>
    <message>
        <source>Flame</source>
        <translation>Flamegraph</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>Slide</source>
        <translation>Folie</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Input Size</source>
        <translation>Größen</translation>
    </message>
    <message>
        <source>Time Split</source>
        <translation>Zeitaufteilung</translation>
    </message>
    <message>
        <source>Context Length</source>
        <translation>Kontext</translation>
    </message>
    <message>
        <source>Waterfall</source>
        <translation>Wasserfall</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
</context>
<context>
    <name>Dialogs</name>
    <message>
        <source>All files</source>
        <translation>Alle Dateien</translation>
    </message>
    <message>
        <source>Models and traces</source>
        <translation>Modelle und Traces</translation>
    </message>
    <message>
        <source>In the graph</source>
        <translation>Im Graphen</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>Verschieben</translation>
    </message>
    <message>
        <source>Arrows, Page Up, Page Down, Home, End; drag, or the wheel</source>
        <translation>Pfeiltasten, Bild auf, Bild ab, Pos1, Ende; Ziehen oder Mausrad</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>Zoomen</translation>
    </message>
    <message>
        <source>Ctrl and the wheel</source>
        <translation>Strg und Mausrad</translation>
    </message>
    <message>
        <source>Open or close a module</source>
        <translation>Modul auf- oder zuklappen</translation>
    </message>
    <message>
        <source>Enter; double-click</source>
        <translation>Eingabetaste; Doppelklick</translation>
    </message>
    <message>
        <source>What can be done with a node</source>
        <translation>Was sich mit einem Knoten tun lässt</translation>
    </message>
    <message>
        <source>Right click; the Menu key</source>
        <translation>Rechtsklick; die Menütaste</translation>
    </message>
    <message>
        <source>Clear the selection, or cancel a job</source>
        <translation>Auswahl aufheben oder Vorgang abbrechen</translation>
    </message>
    <message>
        <source>Esc</source>
        <translation>Esc</translation>
    </message>
    <message>
        <source>In a list</source>
        <translation>In einer Liste</translation>
    </message>
    <message>
        <source>Copy the rows</source>
        <translation>Zeilen kopieren</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>Tastenkürzel</translation>
    </message>
    <message>
        <source>About LayerHeat</source>
        <translation>Über LayerHeat</translation>
    </message>
    <message>
        <source>LayerHeat %1

Counts, draws and times the layers of ONNX, TorchScript and .pt2 models.

The German and Chinese texts are model-translated.</source>
        <translation>LayerHeat %1

Zählt, zeichnet und misst die Layer von ONNX-, TorchScript- und .pt2-Modellen.

Die deutschen und chinesischen Texte hat ein Sprachmodell übersetzt.</translation>
    </message>
</context>
<context>
    <name>Heatmap</name>
    <message>
        <source>Times are %1 on %2.</source>
        <translation>Die Zeiten sind %1 auf %2.</translation>
    </message>
    <message>
        <source>%1; %2 per run, with %3</source>
        <translation>%1; %2 je Lauf, mit %3</translation>
    </message>
    <message>
        <source>%1; total %2: %3</source>
        <translation>%1; %2 insgesamt: %3</translation>
    </message>
    <message>
        <source>%1: %2× as slow</source>
        <translation>%1: %2-mal so langsam</translation>
    </message>
    <message>
        <source>%1 cheap nodes</source>
        <translation>%1 billige Knoten</translation>
    </message>
    <message>
        <source>%1 more, included above</source>
        <translation>%1 weitere, oben enthalten</translation>
    </message>
    <message>
        <source>%1 tensors of %2</source>
        <translation>%1 Tensoren mit %2</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 Knoten</translation>
    </message>
    <message>
        <source>%1× as slow as identical blocks</source>
        <translation>%1× so langsam wie gleiche Blöcke</translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation>%1 (%2 von %3)</translation>
    </message>
    <message>
        <source>Error, relative to the largest value</source>
        <translation>Fehler, relativ zum größten Wert</translation>
    </message>
    <message>
        <source>Signal-to-noise</source>
        <translation>Signal-Rausch-Abstand</translation>
    </message>
    <message>
        <source>Activations (elements)</source>
        <translation>Aktivierungen (Elemente)</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>%1 (not measured yet)</source>
        <translation>%1 (noch nicht gemessen)</translation>
    </message>
    <message>
        <source>B − A: %1</source>
        <translation>B − A: %1</translation>
    </message>
    <message>
        <source>Out of date: %1, for %2</source>
        <translation>Veraltet: %1, für %2</translation>
    </message>
    <message>
        <source>%1, log scale</source>
        <translation>%1, logarithmisch</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>geändert</translation>
    </message>
    <message>
        <source>added</source>
        <translation>hinzugefügt</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>entfernt</translation>
    </message>
    <message>
        <source>order of execution</source>
        <translation>Reihenfolge der Ausführung</translation>
    </message>
    <message>
        <source>noise</source>
        <translation>Rauschen</translation>
    </message>
    <message>
        <source>noisy times are painted paler</source>
        <translation>verrauschte Zeiten sind blasser</translation>
    </message>
    <message>
        <source>sum over N repeated blocks</source>
        <translation>Summe über N wiederholte Blöcke</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>fusioniert</translation>
    </message>
    <message>
        <source>Only the costliest stretch of the graph is shown.</source>
        <translation>Nur der teuerste Abschnitt des Graphen ist zu sehen.</translation>
    </message>
</context>
<context>
    <name>Keeping</name>
    <message>
        <source>These times were measured earlier, on %1.</source>
        <translation>Diese Zeiten wurden früher gemessen, am %1.</translation>
    </message>
    <message>
        <source>This profile will be gone when the file is closed, unless you save it. %1</source>
        <translation>Diese Messung geht beim Schließen der Datei verloren, wenn Sie sie nicht speichern. %1</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>As the &amp;System</source>
        <translation>Wie das &amp;System</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>&amp;Hell</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>&amp;Dunkel</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>&amp;Handbuch</translation>
    </message>
    <message>
        <source>&amp;Glossary</source>
        <translation>&amp;Glossar</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>&amp;Tasten</translation>
    </message>
    <message>
        <source>&amp;About</source>
        <translation>Ü&amp;ber LayerHeat</translation>
    </message>
</context>
<context>
    <name>Message</name>
    <message>
        <source>Load it in Python, and save the model with torch.export.save, torch.jit.trace(model, example).save or torch.onnx.export.</source>
        <translation>Laden Sie die Datei in Python und speichern Sie das Modell mit torch.export.save, torch.jit.trace(model, example).save oder torch.onnx.export.</translation>
    </message>
    <message>
        <source>The module is frozen, so its buffers cannot be told from its parameters, and batch norms may have been folded.</source>
        <translation>Das Modul ist eingefroren: Puffer und Parameter sind nicht zu unterscheiden, und Batch-Norms wurden womöglich eingefaltet.</translation>
    </message>
    <message>
        <source>Use a smaller batch, smaller inputs or a lower precision, or end the other programs that nvidia-smi lists.</source>
        <translation>Verwenden Sie einen kleineren Batch, kleinere Eingaben oder eine geringere Präzision, oder beenden Sie die anderen Programme, die nvidia-smi auflistet.</translation>
    </message>
    <message>
        <source>Use smaller inputs, or a machine with more memory; LAYERHEAT_MEMORY_LIMIT sets the limit in MiB.</source>
        <translation>Verwenden Sie kleinere Eingaben oder einen Rechner mit mehr Speicher; LAYERHEAT_MEMORY_LIMIT setzt die Grenze in MiB.</translation>
    </message>
    <message>
        <source>The file is incomplete or damaged: it starts as a zip archive, but its index cannot be read.</source>
        <translation>Die Datei ist unvollständig oder beschädigt: Sie beginnt als Zip-Archiv, aber ihr Index ist nicht lesbar.</translation>
    </message>
    <message>
        <source>The model was exported on the meta device, so the file has no weights to compute with.</source>
        <translation>Das Modell wurde auf dem Meta-Gerät exportiert, daher hat die Datei keine Gewichte zum Rechnen.</translation>
    </message>
    <message>
        <source>a pickled module from torch.save: it names Python classes, but holds no graph</source>
        <translation>ein gepickeltes Modul aus torch.save: Es nennt Python-Klassen, enthält aber keinen Graphen</translation>
    </message>
    <message>
        <source>a state_dict or pickled module in torch.save&apos;s old format: it holds no graph</source>
        <translation>ein state_dict oder gepickeltes Modul im alten Format von torch.save: Es enthält keinen Graphen</translation>
    </message>
    <message>
        <source>Shapes that depend on data come from one run, and hold for its input only.</source>
        <translation>Datenabhängige Shapes stammen aus einem Lauf und gelten nur für dessen Eingabe.</translation>
    </message>
    <message>
        <source>a state_dict or checkpoint from torch.save: it holds weights, but no graph</source>
        <translation>ein state_dict oder Checkpoint aus torch.save: Gewichte, aber kein Graph</translation>
    </message>
    <message>
        <source>If it holds the weights of an ONNX model, open the .onnx file beside it.</source>
        <translation>Falls die Datei die Gewichte eines ONNX-Modells enthält, öffnen Sie die .onnx-Datei daneben.</translation>
    </message>
    <message>
        <source>The model can be counted without it; to run it, put that file beside it.</source>
        <translation>Zählen lässt sich das Modell auch so; legen Sie zum Ausführen diese Datei daneben.</translation>
    </message>
    <message>
        <source>a torch.package archive: it holds Python code and weights, but no graph</source>
        <translation>ein torch.package-Archiv: Es enthält Python-Code und Gewichte, aber keinen Graphen</translation>
    </message>
    <message>
        <source>Free some space there, or set LAYERHEAT_CACHE there to another folder.</source>
        <translation>Schaffen Sie dort Platz oder setzen Sie dort LAYERHEAT_CACHE auf einen anderen Ordner.</translation>
    </message>
    <message>
        <source>Use float32, float16, bfloat16, int64, int32, uint8, bool or the like.</source>
        <translation>Verwenden Sie float32, float16, bfloat16, int64, int32, uint8, bool oder Ähnliches.</translation>
    </message>
    <message>
        <source>The file does not record its inputs, so shapes and costs are unknown.</source>
        <translation>Die Datei verzeichnet ihre Eingaben nicht; Shapes und Kosten sind daher unbekannt.</translation>
    </message>
    <message>
        <source>Run &apos;git lfs pull&apos; in its repository, or download the file itself.</source>
        <translation>Führen Sie im Repository &apos;git lfs pull&apos; aus oder laden Sie die eigentliche Datei herunter.</translation>
    </message>
    <message>
        <source>The model may be damaged: export it again, and check that it runs.</source>
        <translation>Das Modell ist vielleicht beschädigt: Exportieren Sie es erneut und prüfen Sie, ob es läuft.</translation>
    </message>
    <message>
        <source>This .pt2 file holds compiled code from AOTInductor, but no graph.</source>
        <translation>Diese .pt2-Datei enthält kompilierten Code von AOTInductor, aber keinen Graphen.</translation>
    </message>
    <message>
        <source>--ops-library loads PyTorch operators, and this is an ONNX model.</source>
        <translation>--ops-library lädt PyTorch-Operatoren, aber das ist ein ONNX-Modell.</translation>
    </message>
    <message>
        <source>Export the model with that axis dynamic, or at the size you want.</source>
        <translation>Exportieren Sie das Modell mit dieser Achse als dynamischer Achse oder in der gewünschten Größe.</translation>
    </message>
    <message>
        <source>PyTorch&apos;s int8 and oneDNN modules have kernels for the CPU only.</source>
        <translation>Die int8- und oneDNN-Module von PyTorch haben nur CPU-Kernel.</translation>
    </message>
    <message>
        <source>Set TMPDIR to a folder that has room, and that you can write to.</source>
        <translation>Setzen Sie TMPDIR auf einen Ordner mit freiem Platz, in den Sie schreiben dürfen.</translation>
    </message>
    <message>
        <source>The graph is damaged: an input, output or weight has no name.</source>
        <translation>Der Graph ist beschädigt: Eine Eingabe, eine Ausgabe oder ein Gewicht hat keinen Namen.</translation>
    </message>
    <message>
        <source>Check the network, and that machine&apos;s memory, and try again.</source>
        <translation>Prüfen Sie das Netzwerk und den Speicher jenes Rechners und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>Convert it to ONNX with model.export(path, format=&quot;onnx&quot;).</source>
        <translation>Konvertieren Sie es mit model.export(path, format=&quot;onnx&quot;) nach ONNX.</translation>
    </message>
    <message>
        <source>Install the same release there, with ./run install ~/.local.</source>
        <translation>Installieren Sie dort dieselbe Version mit ./run install ~/.local.</translation>
    </message>
    <message>
        <source>No NVIDIA driver is installed (libcuda.so.1 was not found).</source>
        <translation>Es ist kein NVIDIA-Treiber installiert (libcuda.so.1 wurde nicht gefunden).</translation>
    </message>
    <message>
        <source>Set LAYERHEAT_CACHE there to a folder that it can write to.</source>
        <translation>Setzen Sie dort LAYERHEAT_CACHE auf einen beschreibbaren Ordner.</translation>
    </message>
    <message>
        <source>No input of the model has a known shape with a batch axis.</source>
        <translation>Keine Eingabe des Modells hat einen bekannten Shape mit Batch-Achse.</translation>
    </message>
    <message>
        <source>Check the job&apos;s limits on time and memory, and try again.</source>
        <translation>Prüfen Sie die Zeit- und Speicherlimits des Jobs und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>The file is damaged: a stored tensor has a negative size.</source>
        <translation>Die Datei ist beschädigt: Ein gespeicherter Tensor hat eine negative Größe.</translation>
    </message>
    <message>
        <source>Write it as 1x3x224x224, or as NAME=1x3x224x224:float32.</source>
        <translation>Schreiben Sie 1x3x224x224 oder NAME=1x3x224x224:float32.</translation>
    </message>
    <message>
        <source>A message between LayerHeat and its worker was damaged.</source>
        <translation>Eine Nachricht zwischen LayerHeat und seinem Worker war beschädigt.</translation>
    </message>
    <message>
        <source>Free some space there, or set TMPDIR to another folder.</source>
        <translation>Schaffen Sie dort Platz, oder setzen Sie TMPDIR auf einen anderen Ordner.</translation>
    </message>
    <message>
        <source>It must be built for the LibTorch that LayerHeat uses.</source>
        <translation>Sie muss für das LibTorch gebaut sein, das LayerHeat verwendet.</translation>
    </message>
    <message>
        <source>Leave the input options out, or open the model itself.</source>
        <translation>Lassen Sie die Eingaben unverändert oder öffnen Sie das Modell selbst.</translation>
    </message>
    <message>
        <source>its input is too small, and would give a negative size</source>
        <translation>seine Eingabe ist zu klein und ergäbe eine negative Größe</translation>
    </message>
    <message>
        <source>Check the folder, its permissions and the free space.</source>
        <translation>Prüfen Sie den Ordner, seine Berechtigungen und den freien Platz.</translation>
    </message>
    <message>
        <source>TF32 exists on GPUs only, and this run is on the CPU.</source>
        <translation>TF32 gibt es nur auf GPUs, und dieser Lauf nutzt die CPU.</translation>
    </message>
    <message>
        <source>The link led to a page: use its download or raw link.</source>
        <translation>Der Link führte zu einer Webseite: Verwenden Sie deren Download- oder Raw-Link.</translation>
    </message>
    <message>
        <source>Check that the temporary folder (TMPDIR) has room.</source>
        <translation>Prüfen Sie, ob im temporären Ordner (TMPDIR) Platz ist.</translation>
    </message>
    <message>
        <source>If it does so on every model, reinstall LayerHeat.</source>
        <translation>Falls das bei jedem Modell geschieht, installieren Sie LayerHeat neu.</translation>
    </message>
    <message>
        <source>a safetensors file: it holds weights, but no graph</source>
        <translation>eine safetensors-Datei: Sie enthält Gewichte, aber keinen Graphen</translation>
    </message>
    <message>
        <source>Save the exported program with torch.export.save.</source>
        <translation>Speichern Sie das exportierte Programm mit torch.export.save.</translation>
    </message>
    <message>
        <source>There are too few runs for a confidence interval.</source>
        <translation>Für ein Konfidenzintervall sind es zu wenige Läufe.</translation>
    </message>
    <message>
        <source>a .pt2 file in the layout of PyTorch 2.7 or older</source>
        <translation>eine .pt2-Datei im Format von PyTorch 2.7 oder älter</translation>
    </message>
    <message>
        <source>End the file&apos;s name in .svg, .pdf, .png or .dot.</source>
        <translation>Der Dateiname muss auf .svg, .pdf, .png oder .dot enden.</translation>
    </message>
    <message>
        <source>The model&apos;s graph is empty: it has no operators.</source>
        <translation>Der Graph des Modells ist leer: Er hat keine Operatoren.</translation>
    </message>
    <message>
        <source>The module has no methods, so there is no graph.</source>
        <translation>Das Modul hat keine Methoden und daher keinen Graphen.</translation>
    </message>
    <message>
        <source>Save the inputs with numpy.save or numpy.savez.</source>
        <translation>Speichern Sie die Eingaben mit numpy.save oder numpy.savez.</translation>
    </message>
    <message>
        <source>No runtime can run it; export the model again.</source>
        <translation>Keine Runtime kann ihn ausführen; exportieren Sie das Modell erneut.</translation>
    </message>
    <message>
        <source>This is a saved analysis, which cannot be run.</source>
        <translation>Das ist eine gespeicherte Analyse; sie lässt sich nicht ausführen.</translation>
    </message>
    <message>
        <source>Try again; if it recurs, reinstall LayerHeat.</source>
        <translation>Versuchen Sie es erneut; falls es wieder auftritt, installieren Sie LayerHeat neu.</translation>
    </message>
    <message>
        <source>Check that it is installed, and on the PATH.</source>
        <translation>Prüfen Sie, ob es installiert ist und im PATH liegt.</translation>
    </message>
    <message>
        <source>Try again, with smaller inputs if it recurs.</source>
        <translation>Versuchen Sie es erneut, notfalls mit kleineren Eingaben.</translation>
    </message>
    <message>
        <source>Use smaller inputs, or close other programs.</source>
        <translation>Verwenden Sie kleinere Eingaben oder schließen Sie andere Programme.</translation>
    </message>
    <message>
        <source>Write a value as 16000, 0.5, true or [1, 2].</source>
        <translation>Schreiben Sie einen Wert als 16000, 0.5, true oder [1, 2].</translation>
    </message>
    <message>
        <source>An ONNX model has one graph and no methods.</source>
        <translation>Ein ONNX-Modell hat einen Graphen und keine Methoden.</translation>
    </message>
    <message>
        <source>The model does not run on generated inputs.</source>
        <translation>Das Modell läuft nicht mit generierten Eingaben.</translation>
    </message>
    <message>
        <source>There is not enough memory for the picture.</source>
        <translation>Für das Bild reicht der Speicher nicht.</translation>
    </message>
    <message>
        <source>Check nvidia-smi and CUDA_VISIBLE_DEVICES.</source>
        <translation>Prüfen Sie nvidia-smi und CUDA_VISIBLE_DEVICES.</translation>
    </message>
    <message>
        <source>Export it again with PyTorch 2.9 or newer.</source>
        <translation>Exportieren Sie das Modell erneut mit PyTorch 2.9 oder neuer.</translation>
    </message>
    <message>
        <source>Export the original model to ONNX or .pt2.</source>
        <translation>Exportieren Sie das ursprüngliche Modell nach ONNX oder .pt2.</translation>
    </message>
    <message>
        <source>Open the .onnx file that it was made from.</source>
        <translation>Öffnen Sie die .onnx-Datei, aus der es erzeugt wurde.</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profile could not be read.</source>
        <translation>Das Profil von ONNX Runtime ließ sich nicht lesen.</translation>
    </message>
    <message>
        <source>Open the .pt2 file that it was made from.</source>
        <translation>Öffnen Sie die .pt2-Datei, aus der es erzeugt wurde.</translation>
    </message>
    <message>
        <source>Set up again with LAYERHEAT_CUDA=1 ./run.</source>
        <translation>Richten Sie LayerHeat mit LAYERHEAT_CUDA=1 ./run neu ein.</translation>
    </message>
    <message>
        <source>This program can be counted, but not run.</source>
        <translation>Dieses Programm lässt sich zählen, aber nicht ausführen.</translation>
    </message>
    <message>
        <source>a model in ONNX Runtime&apos;s own .ort format</source>
        <translation>ein Modell im .ort-Format von ONNX Runtime</translation>
    </message>
    <message>
        <source>Export it again with the value you want.</source>
        <translation>Exportieren Sie es erneut mit dem gewünschten Wert.</translation>
    </message>
    <message>
        <source>Save the data to a file, and open that.</source>
        <translation>Speichern Sie die Daten in einer Datei und öffnen Sie diese.</translation>
    </message>
    <message>
        <source>This worker does not take that request.</source>
        <translation>Dieser Worker nimmt diese Anfrage nicht an.</translation>
    </message>
    <message>
        <source>a Git LFS pointer, not the model itself</source>
        <translation>ein Git-LFS-Zeiger, nicht das Modell selbst</translation>
    </message>
    <message>
        <source>The worker&apos;s graph contradicts itself.</source>
        <translation>Der Graph des Workers ist widersprüchlich.</translation>
    </message>
    <message>
        <source>Use a smaller batch or smaller inputs.</source>
        <translation>Verwenden Sie einen kleineren Batch oder kleinere Eingaben.</translation>
    </message>
    <message>
        <source>a count or an id is not a whole number</source>
        <translation>eine Anzahl oder ID ist keine ganze Zahl</translation>
    </message>
    <message>
        <source>its position lies outside the sequence</source>
        <translation>seine Position liegt außerhalb der Sequenz</translation>
    </message>
    <message>
        <source>Graphviz could not lay out the graph.</source>
        <translation>Graphviz konnte den Graphen nicht anordnen.</translation>
    </message>
    <message>
        <source>Unpack it, and open the model inside.</source>
        <translation>Entpacken Sie es und öffnen Sie das Modell darin.</translation>
    </message>
    <message>
        <source>its input is smaller than its border</source>
        <translation>seine Eingabe ist kleiner als sein Rand</translation>
    </message>
    <message>
        <source>Load it with torch.package.PackageImporter(path).load_pickle, and save the model with torch.export.save or torch.jit.trace(model, example).save.</source>
        <translation>Laden Sie es mit torch.package.PackageImporter(path).load_pickle, und speichern Sie das Modell mit torch.export.save oder torch.jit.trace(model, example).save.</translation>
    </message>
    <message>
        <source>The model takes another path each time it runs, so its nodes cannot be timed after a sweep.</source>
        <translation>Das Modell nimmt bei jedem Lauf einen anderen Weg, daher lassen sich seine Knoten nach einer Reihe von Batchgrößen nicht messen.</translation>
    </message>
    <message>
        <source>This GPU has no TF32, or has it switched off, so the model ran in fp32.</source>
        <translation>Diese GPU hat kein TF32, oder es ist abgeschaltet; das Modell lief daher in fp32.</translation>
    </message>
    <message>
        <source>ONNX Runtime has no GPU kernel for any node of this model.</source>
        <translation>ONNX Runtime hat für keinen Knoten dieses Modells einen GPU-Kernel.</translation>
    </message>
    <message>
        <source>Export it with a lower opset, or update LayerHeat.</source>
        <translation>Exportieren Sie es mit einem niedrigeren Opset oder aktualisieren Sie LayerHeat.</translation>
    </message>
    <message>
        <source>End the other programs that nvidia-smi lists.</source>
        <translation>Beenden Sie die anderen Programme, die nvidia-smi auflistet.</translation>
    </message>
    <message>
        <source>A trace needs timings, and there are none.</source>
        <translation>Ein Trace braucht Zeiten, und es gibt keine.</translation>
    </message>
    <message>
        <source>a form of an operator that the file calls</source>
        <translation>eine Form eines Operators, den die Datei aufruft,</translation>
    </message>
    <message>
        <source>Choose other sizes, or export again.</source>
        <translation>Wählen Sie andere Größen oder exportieren Sie erneut.</translation>
    </message>
    <message>
        <source>The layout does not match the graph.</source>
        <translation>Das Layout passt nicht zum Graphen.</translation>
    </message>
    <message>
        <source>The profiler saw no work on the GPU.</source>
        <translation>Der Profiler hat auf der GPU keine Arbeit gesehen.</translation>
    </message>
    <message>
        <source>its input is smaller than its window</source>
        <translation>seine Eingabe ist kleiner als sein Fenster</translation>
    </message>
    <message>
        <source>Please report this, with the model.</source>
        <translation>Bitte melden Sie das, zusammen mit dem Modell.</translation>
    </message>
    <message>
        <source>The activations have no statistics.</source>
        <translation>Für die Aktivierungen gibt es keine Statistik.</translation>
    </message>
    <message>
        <source>The array is incomplete or damaged.</source>
        <translation>Das Array ist unvollständig oder beschädigt.</translation>
    </message>
    <message>
        <source>a JSON report, not a saved analysis</source>
        <translation>ein JSON-Bericht, keine gespeicherte Analyse</translation>
    </message>
    <message>
        <source>its statistics do not fit its graph</source>
        <translation>ihre Statistik passt nicht zu ihrem Graphen</translation>
    </message>
    <message>
        <source>Check the inputs&apos; sizes and types.</source>
        <translation>Prüfen Sie Größen und Typen der Eingaben.</translation>
    </message>
    <message>
        <source>Save floats, integers or booleans.</source>
        <translation>Speichern Sie Gleitkommazahlen, Ganzzahlen oder Wahrheitswerte.</translation>
    </message>
    <message>
        <source>The archive holds no NumPy arrays.</source>
        <translation>Das Archiv enthält keine NumPy-Arrays.</translation>
    </message>
    <message>
        <source>a Python pickle: it holds no graph</source>
        <translation>ein Python-Pickle: Es enthält keinen Graphen</translation>
    </message>
    <message>
        <source>Save the inputs with numpy.savez.</source>
        <translation>Speichern Sie die Eingaben mit numpy.savez.</translation>
    </message>
    <message>
        <source>Script or trace the model itself.</source>
        <translation>Wenden Sie script oder trace auf das Modell selbst an.</translation>
    </message>
    <message>
        <source>The picture is too large for PNG.</source>
        <translation>Das Bild ist zu groß für PNG.</translation>
    </message>
    <message>
        <source>Convert it to ONNX with tf2onnx.</source>
        <translation>Konvertieren Sie das Modell mit tf2onnx nach ONNX.</translation>
    </message>
    <message>
        <source>its timings do not fit its graph</source>
        <translation>ihre Zeiten passen nicht zu ihrem Graphen</translation>
    </message>
    <message>
        <source>Check its name and permissions.</source>
        <translation>Prüfen Sie Namen und Berechtigungen.</translation>
    </message>
    <message>
        <source>The NVIDIA driver finds no GPU.</source>
        <translation>Der NVIDIA-Treiber findet keine GPU.</translation>
    </message>
    <message>
        <source>Which branch runs is not known.</source>
        <translation>Welcher Zweig läuft, ist unbekannt.</translation>
    </message>
    <message>
        <source>Save it again with numpy.save.</source>
        <translation>Speichern Sie es erneut mit numpy.save.</translation>
    </message>
    <message>
        <source>The machine ran out of memory.</source>
        <translation>Dem Rechner ist der Speicher ausgegangen.</translation>
    </message>
    <message>
        <source>Use auto, cpu, cuda or cuda:N.</source>
        <translation>Verwenden Sie auto, cpu, cuda oder cuda:N.</translation>
    </message>
    <message>
        <source>Use the same release for both.</source>
        <translation>Verwenden Sie auf beiden Seiten dieselbe Version.</translation>
    </message>
    <message>
        <source>it needs a scale for each axis</source>
        <translation>er braucht einen Faktor für jede Achse</translation>
    </message>
    <message>
        <source>it needs an end for each start</source>
        <translation>er braucht ein Ende zu jedem Anfang</translation>
    </message>
    <message>
        <source>The worker under the launcher</source>
        <translation>Der Worker unter dem Launcher</translation>
    </message>
    <message>
        <source>an HDF5 file, as Keras writes</source>
        <translation>eine HDF5-Datei, wie Keras sie schreibt</translation>
    </message>
    <message>
        <source>an HTML web page, not a model</source>
        <translation>eine HTML-Seite, kein Modell</translation>
    </message>
    <message>
        <source>Download or export it again.</source>
        <translation>Laden Sie die Datei erneut herunter oder exportieren Sie sie neu.</translation>
    </message>
    <message>
        <source>Save it without compression.</source>
        <translation>Speichern Sie es ohne Kompression.</translation>
    </message>
    <message>
        <source>Shapes after it are unknown.</source>
        <translation>Die Shapes danach sind unbekannt.</translation>
    </message>
    <message>
        <source>its graph contradicts itself</source>
        <translation>ihr Graph ist widersprüchlich</translation>
    </message>
    <message>
        <source>Call eval() before tracing.</source>
        <translation>Rufen Sie vor dem Tracing eval() auf.</translation>
    </message>
    <message>
        <source>Export a part of the model.</source>
        <translation>Exportieren Sie einen Teil des Modells.</translation>
    </message>
    <message>
        <source>Export it with its weights.</source>
        <translation>Exportieren Sie es mit seinen Gewichten.</translation>
    </message>
    <message>
        <source>Profile the model on a GPU.</source>
        <translation>Messen Sie das Modell auf einer GPU.</translation>
    </message>
    <message>
        <source>This is a pipe or a device.</source>
        <translation>Das ist eine Pipe oder ein Gerät.</translation>
    </message>
    <message>
        <source>Download or save it again.</source>
        <translation>Laden Sie die Datei erneut herunter oder speichern Sie sie neu.</translation>
    </message>
    <message>
        <source>Write the sizes as 1,8,32.</source>
        <translation>Schreiben Sie die Größen als 1,8,32.</translation>
    </message>
    <message>
        <source>Move it beside the model.</source>
        <translation>Verschieben Sie sie neben das Modell.</translation>
    </message>
    <message>
        <source>a NumPy archive of arrays</source>
        <translation>ein NumPy-Archiv mit Arrays</translation>
    </message>
    <message>
        <source>Check LAYERHEAT_RECORDS.</source>
        <translation>Prüfen Sie LAYERHEAT_RECORDS.</translation>
    </message>
    <message>
        <source>Profile the model first.</source>
        <translation>Messen Sie das Modell zuerst.</translation>
    </message>
    <message>
        <source>a text file, not a model</source>
        <translation>eine Textdatei, kein Modell</translation>
    </message>
    <message>
        <source>Export the model again.</source>
        <translation>Exportieren Sie das Modell erneut.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; has more than the limit of {} axes.</source>
        <translation>&apos;{0}&apos; hat mehr als die erlaubten {1} Achsen.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; holds no shape.</source>
        <translation>&apos;{0}&apos; enthält keinen Shape.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; in &apos;{}&apos; is not a size: every size must be a whole number.</source>
        <translation>&apos;{0}&apos; in &apos;{1}&apos; ist keine Größe: Jede Größe muss eine ganze Zahl sein.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a batch size from 1 to {}.</source>
        <translation>&apos;{0}&apos; ist keine Batchgröße von 1 bis {1}.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a device.</source>
        <translation>&apos;{0}&apos; ist kein Gerät.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a known value</source>
        <translation>„{0}“ ist kein bekannter Wert</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a number.</source>
        <translation>&apos;{0}&apos; ist keine Zahl.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a size from 0 to {}.</source>
        <translation>„{0}“ ist keine Größe von 0 bis {1}.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a size.</source>
        <translation>&apos;{0}&apos; ist keine Größe.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not an element type.</source>
        <translation>&apos;{0}&apos; ist kein Elementtyp.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not the hash of a file.</source>
        <translation>&apos;{0}&apos; ist kein Hash einer Datei.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not the name of a host.</source>
        <translation>&apos;{0}&apos; ist kein Hostname.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is too large to count in 64 bits.</source>
        <translation>&apos;{0}&apos; ist zu groß, um in 64 Bit gezählt zu werden.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; names no format.</source>
        <translation>&apos;{0}&apos; nennt kein Format.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; names no picture format.</source>
        <translation>&apos;{0}&apos; nennt kein Bildformat.</translation>
    </message>
    <message>
        <source>({} such notes)</source>
        <translation>({0} solche Hinweise)</translation>
    </message>
    <message>
        <source>, one of {} parts</source>
        <translation>, einer von {0} Teilen</translation>
    </message>
    <message>
        <source>1×1 convolution</source>
        <translation>1×1-Faltung</translation>
    </message>
    <message>
        <source>A configuration has no methods and no custom operators.</source>
        <translation>Eine Konfiguration hat keine Methoden und keine eigenen Operatoren.</translation>
    </message>
    <message>
        <source>A file of {} cannot hold several ranks.</source>
        <translation>Eine Datei von {0} kann nicht mehrere Ranks enthalten.</translation>
    </message>
    <message>
        <source>A language model needs only its config.json beside it.</source>
        <translation>Ein Sprachmodell braucht daneben nur seine config.json.</translation>
    </message>
    <message>
        <source>A language model&apos;s folder is trained in the type of its weights.</source>
        <translation>Der Ordner eines Sprachmodells wird im Typ seiner Gewichte trainiert.</translation>
    </message>
    <message>
        <source>A prompt or a context applies to a language model&apos;s folder, a GGUF file, or an exported decoder with the input input_ids.</source>
        <translation>Prompt und Kontext gelten für den Ordner eines Sprachmodells, eine GGUF-Datei oder einen exportierten Decoder mit der Eingabe input_ids.</translation>
    </message>
    <message>
        <source>A run needs at least {} of memory, past the limit of {}.</source>
        <translation>Ein Lauf braucht mindestens {0} Speicher, mehr als die Grenze von {1}.</translation>
    </message>
    <message>
        <source>A run without the profiler takes {}.</source>
        <translation>Ein Lauf ohne Profiler dauert {}.</translation>
    </message>
    <message>
        <source>A saved language model keeps the types that it was saved with.</source>
        <translation>Ein gespeichertes Sprachmodell behält die Typen, mit denen es gespeichert wurde.</translation>
    </message>
    <message>
        <source>A size is missing in &apos;{}&apos;.</source>
        <translation>In &apos;{0}&apos; fehlt eine Größe.</translation>
    </message>
    <message>
        <source>A step has {} calls, so those with the same module, operator and shapes are one node.</source>
        <translation>Ein Schritt hat {0} Aufrufe, daher bilden solche mit gleichem Modul, Operator und gleichen Formen einen Knoten.</translation>
    </message>
    <message>
        <source>A tensor has {} axes, past the limit of {}.</source>
        <translation>Ein Tensor hat {0} Achsen; erlaubt sind {1}.</translation>
    </message>
    <message>
        <source>A trace has no weights, so params are unknown.</source>
        <translation>Ein Trace hat keine Gewichte, daher sind die Parameter unbekannt.</translation>
    </message>
    <message>
        <source>A trace of the CPU lacks what was allocated before it began.</source>
        <translation>Einem Trace der CPU fehlt, was vor seinem Beginn belegt wurde.</translation>
    </message>
    <message>
        <source>A training step has no cache, and generates nothing.</source>
        <translation>Ein Trainingsschritt hat keinen Cache und erzeugt keine Token.</translation>
    </message>
    <message>
        <source>Accumulate the passes&apos; gradients.</source>
        <translation>Summieren Sie die Gradienten der Durchläufe auf.</translation>
    </message>
    <message>
        <source>Achieved</source>
        <translation>Erreicht</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>Aktivierungen</translation>
    </message>
    <message>
        <source>Active params</source>
        <translation>Aktive Parameter</translation>
    </message>
    <message>
        <source>All prompts</source>
        <translation>Alle Prompts</translation>
    </message>
    <message>
        <source>An ONNX file fixes its types, and this one computes in {}, so it cannot run in {}.</source>
        <translation>Eine ONNX-Datei legt ihre Typen fest; diese rechnet in {0} und kann daher nicht in {1} laufen.</translation>
    </message>
    <message>
        <source>An optimizer, checkpointing and a rank apply only to a training step.</source>
        <translation>Optimierer, Checkpointing und Rang gelten nur für einen Trainingsschritt.</translation>
    </message>
    <message>
        <source>Any length fits.</source>
        <translation>Jede Länge passt.</translation>
    </message>
    <message>
        <source>Apply FSDP&apos;s fully_shard to each layer.</source>
        <translation>Wenden Sie fully_shard von FSDP auf jede Schicht an.</translation>
    </message>
    <message>
        <source>Arithmetic</source>
        <translation>Arithmetik</translation>
    </message>
    <message>
        <source>As in transformers, kv_b_proj expands every cached token in each step. Servers fold it into the queries, and need far fewer MACs.</source>
        <translation>Wie in transformers expandiert kv_b_proj in jedem Schritt jedes Token im Cache. Server rechnen das in die Queries ein und brauchen weit weniger MACs.</translation>
    </message>
    <message>
        <source>As it is, {} takes {} on {}.</source>
        <translation>Unverändert braucht {0} {1} auf {2}.</translation>
    </message>
    <message>
        <source>As {}</source>
        <translation>Wie {0}</translation>
    </message>
    <message>
        <source>Ask for fewer runs under Profile Settings.</source>
        <translation>Verringern Sie die Zahl der Läufe in den Messeinstellungen.</translation>
    </message>
    <message>
        <source>Assuming prompts of {} tokens.</source>
        <translation>Angenommen werden Prompts von {0} Token.</translation>
    </message>
    <message>
        <source>At these sizes the GPU would have run at {} times its peak speed.</source>
        <translation>Bei diesen Größen wäre die GPU {}-mal so schnell wie ihre Spitzenleistung gewesen.</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>Attribute</translation>
    </message>
    <message>
        <source>Autocast converts the weights in every run, which takes {} of the GPU&apos;s time. With fp16 or bf16 they stay converted.</source>
        <translation>Autocast wandelt die Gewichte in jedem Lauf um, was {} der GPU-Zeit kostet. Mit fp16 oder bf16 bleiben sie umgewandelt.</translation>
    </message>
    <message>
        <source>B is faster by {}, or {}.</source>
        <translation>B ist um {0} schneller, also um {1}.</translation>
    </message>
    <message>
        <source>B is in {} where A is in {}.</source>
        <translation>B rechnet in {0}, wo A in {1} rechnet.</translation>
    </message>
    <message>
        <source>B is slower by {}, or {}.</source>
        <translation>B ist um {0} langsamer, also um {1}.</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>Rückwärts</translation>
    </message>
    <message>
        <source>Backward work of</source>
        <translation>Rückwärtsarbeit von</translation>
    </message>
    <message>
        <source>Barely fits</source>
        <translation>Passt knapp</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>Engpass</translation>
    </message>
    <message>
        <source>Bound by: {} ({}).</source>
        <translation>Engpass: {0} ({1}).</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>CPU (the GPU waits)</source>
        <translation>CPU (die GPU wartet)</translation>
    </message>
    <message>
        <source>CUPTI, which times the kernels, cannot be loaded ({}).</source>
        <translation>CUPTI, das die Kernel misst, lässt sich nicht laden ({0}).</translation>
    </message>
    <message>
        <source>CUPTI, which times the kernels, refuses to record ({}).</source>
        <translation>CUPTI, das die Kernel misst, verweigert die Aufzeichnung ({0}).</translation>
    </message>
    <message>
        <source>Call gradient_checkpointing_enable(), or torch.utils.checkpoint on each layer.</source>
        <translation>Rufen Sie gradient_checkpointing_enable() auf, oder torch.utils.checkpoint für jede Schicht.</translation>
    </message>
    <message>
        <source>Call layerheat.profile in Python instead.</source>
        <translation>Rufen Sie stattdessen layerheat.profile in Python auf.</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Aufrufe</translation>
    </message>
    <message>
        <source>Check its name and its permissions.</source>
        <translation>Prüfen Sie Namen und Zugriffsrechte.</translation>
    </message>
    <message>
        <source>Check that &apos;ssh {}&apos; logs in without asking anything.</source>
        <translation>Prüfen Sie, ob sich &apos;ssh {0}&apos; ohne Rückfrage anmeldet.</translation>
    </message>
    <message>
        <source>Check that CUPTI works here and that no other profiler runs, or pass device=&quot;cpu&quot;.</source>
        <translation>Prüfen Sie, ob CUPTI hier funktioniert und kein anderer Profiler läuft, oder übergeben Sie device=&quot;cpu&quot;.</translation>
    </message>
    <message>
        <source>Check that it is installed there, and on the PATH that ssh gets.</source>
        <translation>Prüfen Sie, ob es dort installiert ist und im PATH liegt, den ssh erhält.</translation>
    </message>
    <message>
        <source>Check that the folder for temporary files has room.</source>
        <translation>Prüfen Sie, ob im Ordner für temporäre Dateien Platz ist.</translation>
    </message>
    <message>
        <source>Choose Prompt or Decoding, and the tokens, in the toolbar.</source>
        <translation>Wählen Sie in der Werkzeugleiste Prompt oder Dekodieren und die Token.</translation>
    </message>
    <message>
        <source>Choose a GPU under Device.</source>
        <translation>Wählen Sie unter Gerät eine GPU.</translation>
    </message>
    <message>
        <source>Choose a file inside it.</source>
        <translation>Wählen Sie eine Datei darin.</translation>
    </message>
    <message>
        <source>Choose an ONNX, TorchScript, .pt2 or GGUF file, a language model&apos;s folder or a trace.</source>
        <translation>Wählen Sie eine ONNX-, TorchScript-, .pt2- oder GGUF-Datei, den Ordner eines Sprachmodells oder einen Trace.</translation>
    </message>
    <message>
        <source>Choose full tuning.</source>
        <translation>Wählen Sie das volle Training.</translation>
    </message>
    <message>
        <source>Choose one of: {}.</source>
        <translation>Wählen Sie aus: {0}.</translation>
    </message>
    <message>
        <source>Choose the JSON file that one of them wrote, or trtexec&apos;s log.</source>
        <translation>Wählen Sie die JSON-Datei, die eines davon geschrieben hat, oder das Protokoll von trtexec.</translation>
    </message>
    <message>
        <source>Choose the model that was traced, or open the trace alone.</source>
        <translation>Wählen Sie das aufgezeichnete Modell, oder öffnen Sie den Trace allein.</translation>
    </message>
    <message>
        <source>Close other profilers, and check with &apos;layerheat doctor&apos; that CUPTI matches the driver; or choose CPU under Device.</source>
        <translation>Schließen Sie andere Profiler und prüfen Sie mit &apos;layerheat doctor&apos;, ob CUPTI zum Treiber passt, oder wählen Sie unter „Gerät“ die CPU.</translation>
    </message>
    <message>
        <source>Close other profilers, and check with &apos;layerheat doctor&apos; that the driver supports CUDA {}.</source>
        <translation>Schließen Sie andere Profiler und prüfen Sie mit &apos;layerheat doctor&apos;, ob der Treiber CUDA {0} unterstützt.</translation>
    </message>
    <message>
        <source>Close other programs.</source>
        <translation>Schließen Sie andere Programme.</translation>
    </message>
    <message>
        <source>Close some modules.</source>
        <translation>Klappen Sie einige Module zu.</translation>
    </message>
    <message>
        <source>Compare the two models themselves.</source>
        <translation>Vergleichen Sie die beiden Modelle selbst.</translation>
    </message>
    <message>
        <source>Compare the two, or open a model.</source>
        <translation>Vergleichen Sie die beiden, oder öffnen Sie ein Modell.</translation>
    </message>
    <message>
        <source>Convert the model again, or open its config.json.</source>
        <translation>Konvertieren Sie das Modell erneut, oder öffnen Sie seine config.json.</translation>
    </message>
    <message>
        <source>Copy the folder again, or tune the model again.</source>
        <translation>Kopieren Sie den Ordner erneut, oder optimieren Sie das Modell noch einmal.</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Costliest</source>
        <translation>Am teuersten</translation>
    </message>
    <message>
        <source>Damaged events were left out, so times and counts may be too low: {}.</source>
        <translation>Beschädigte Ereignisse wurden ausgelassen, daher können Zeiten und Zählungen zu niedrig sein: {0}.</translation>
    </message>
    <message>
        <source>Decoding</source>
        <translation>Dekodieren</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>DistributedDataParallel is counted as its module, without the exchange of gradients.</source>
        <translation>DistributedDataParallel wird wie sein Modul gezählt, ohne den Austausch der Gradienten.</translation>
    </message>
    <message>
        <source>Download it into the same folder.</source>
        <translation>Laden Sie ihn in denselben Ordner herunter.</translation>
    </message>
    <message>
        <source>Download the file again.</source>
        <translation>Laden Sie die Datei erneut herunter.</translation>
    </message>
    <message>
        <source>Drop the layer file here, or open the ONNX model and drop this file onto it.</source>
        <translation>Legen Sie die Schichtendatei hier ab, oder öffnen Sie das ONNX-Modell und legen Sie diese Datei darauf ab.</translation>
    </message>
    <message>
        <source>Drop the trace onto the model first.</source>
        <translation>Legen Sie zuerst den Trace auf dem Modell ab.</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>Schätzung</translation>
    </message>
    <message>
        <source>Expected a LayerHeat message, but got &apos;{}&apos;. Something else writes to the worker&apos;s output.</source>
        <translation>Erwartet war eine LayerHeat-Nachricht, empfangen wurde &apos;{0}&apos;. Etwas anderes schreibt in die Ausgabe des Workers.</translation>
    </message>
    <message>
        <source>Export both files from one engine.</source>
        <translation>Exportieren Sie beide Dateien aus derselben Engine.</translation>
    </message>
    <message>
        <source>Export it again with trtexec --exportProfile.</source>
        <translation>Exportieren Sie es erneut mit trtexec --exportProfile.</translation>
    </message>
    <message>
        <source>Export it with its past keys and values, and their length dynamic.</source>
        <translation>Exportieren Sie es mit seinen früheren Keys und Values, mit dynamischer Länge.</translation>
    </message>
    <message>
        <source>Export it with trtexec --exportLayerInfo, of an engine that was built with --profilingVerbosity=detailed.</source>
        <translation>Exportieren Sie sie mit trtexec --exportLayerInfo aus einer Engine, die mit --profilingVerbosity=detailed gebaut wurde.</translation>
    </message>
    <message>
        <source>Export the model again with PyTorch 2.9 or newer. If only this file is left, load it with torch.export.load in the PyTorch that wrote it, and save it with torch.onnx.export(program, dynamo=True).</source>
        <translation>Exportieren Sie das Modell erneut mit PyTorch 2.9 oder neuer. Ist nur noch diese Datei vorhanden, laden Sie sie mit torch.export.load in dem PyTorch, das sie geschrieben hat, und speichern Sie sie mit torch.onnx.export(program, dynamo=True).</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>First token</source>
        <translation>Erstes Token</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>Platz</translation>
    </message>
    <message>
        <source>Fit in {}</source>
        <translation>Passt in {0}</translation>
    </message>
    <message>
        <source>For {}, the least that counts as agreeing is {}.</source>
        <translation>Bei {0} gilt es ab {1} als Übereinstimmung.</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>Formel</translation>
    </message>
    <message>
        <source>Fourier transform</source>
        <translation>Fourier-Transformation</translation>
    </message>
    <message>
        <source>Freeze the weights, and train adapters.</source>
        <translation>Frieren Sie die Gewichte ein, und trainieren Sie Adapter.</translation>
    </message>
    <message>
        <source>Full tuning has no rank.</source>
        <translation>Volles Training hat keinen Rang.</translation>
    </message>
    <message>
        <source>Fused with</source>
        <translation>Fusioniert mit</translation>
    </message>
    <message>
        <source>GPUs without NVLink are taken to be joined by PCIe alone.</source>
        <translation>Für GPUs ohne NVLink wird angenommen, dass sie nur über PCIe verbunden sind.</translation>
    </message>
    <message>
        <source>Give both the same shapes.</source>
        <translation>Geben Sie beiden dieselben Shapes.</translation>
    </message>
    <message>
        <source>Give it in {}, without quotes.</source>
        <translation>Geben Sie den Wert in {} an, ohne Anführungszeichen.</translation>
    </message>
    <message>
        <source>Give its length as that of a prompt.</source>
        <translation>Geben Sie seine Länge als die eines Prompts an.</translation>
    </message>
    <message>
        <source>Give the optimizer fused=True.</source>
        <translation>Geben Sie dem Optimierer fused=True.</translation>
    </message>
    <message>
        <source>Held at the peak</source>
        <translation>Belegt an der Spitze</translation>
    </message>
    <message>
        <source>If it depends on {}, type {}=NUMBER under Inputs.</source>
        <translation>Falls es von {0} abhängt, tragen Sie unter „Eingaben“ {1}=ZAHL ein.</translation>
    </message>
    <message>
        <source>If it is a trace or a log, save it as UTF-8.</source>
        <translation>Ist es ein Trace oder Protokoll, speichern Sie es als UTF-8.</translation>
    </message>
    <message>
        <source>If it is a trace, unpack it with gunzip, and open that.</source>
        <translation>Ist es ein Trace, entpacken Sie ihn mit gunzip und öffnen Sie das Ergebnis.</translation>
    </message>
    <message>
        <source>If it needs other inputs, type them under Inputs, or start LayerHeat with --data.</source>
        <translation>Falls es andere Eingaben braucht, tragen Sie diese unter „Eingaben“ ein oder starten Sie LayerHeat mit --data.</translation>
    </message>
    <message>
        <source>If it needs real inputs, start LayerHeat with --data.</source>
        <translation>Falls er echte Eingaben braucht, starten Sie LayerHeat mit --data.</translation>
    </message>
    <message>
        <source>If its 0 stands for any size, type the shape under Inputs.</source>
        <translation>Falls die 0 für eine beliebige Größe steht, tragen Sie den Shape unter „Eingaben“ ein.</translation>
    </message>
    <message>
        <source>If this names a model on a hub, download its config.json, and open that. The weights are not needed.</source>
        <translation>Wenn dies ein Modell auf einem Hub nennt, laden Sie seine config.json herunter und öffnen Sie diese. Die Gewichte sind nicht nötig.</translation>
    </message>
    <message>
        <source>In Python, pass the module with optimizer=&quot;adamw&quot;.</source>
        <translation>Übergeben Sie in Python das Modul mit optimizer=&quot;adamw&quot;.</translation>
    </message>
    <message>
        <source>In a recorded block, a compiled module has no modules inside it.</source>
        <translation>In einem aufgezeichneten Block hat ein kompiliertes Modul keine Module in sich.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; cannot be {}: the export ties that size to {}, which it allows from {} to {}.</source>
        <translation>Die Eingabe &apos;{0}&apos; kann nicht {1} sein: Der Export bindet diese Größe an {2} und erlaubt dafür {3} bis {4}.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; expects {} axes, {}, but {} has {}.</source>
        <translation>Die Eingabe &apos;{0}&apos; erwartet {1} Achsen ({2}), aber {3} hat {4}.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; expects {}, and &apos;{}&apos; is set to {}, so {} does not fit.</source>
        <translation>Die Eingabe &apos;{0}&apos; erwartet {1}, und &apos;{2}&apos; ist auf {3} gesetzt; {4} passt daher nicht.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; expects {}, so {} does not fit: the file fixes axis {} at {}.</source>
        <translation>Die Eingabe &apos;{0}&apos; erwartet {1}; {2} passt nicht, denn die Datei legt Achse {3} auf {4} fest.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; has the shape {}, but {} gives {}.</source>
        <translation>Die Eingabe &apos;{0}&apos; hat den Shape {1}, aber {2} enthält {3}.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; is given twice.</source>
        <translation>Die Eingabe &apos;{0}&apos; ist doppelt angegeben.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; is of type {}, for which no values can be made. The model can be counted, but not run.</source>
        <translation>Die Eingabe &apos;{0}&apos; hat den Typ {1}, für den sich keine Werte erzeugen lassen. Das Modell lässt sich zählen, aber nicht ausführen.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; is {} in the file, not {}.</source>
        <translation>Die Eingabe &apos;{0}&apos; ist in der Datei {1}, nicht {2}.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; is {}, but its data is {}.</source>
        <translation>Die Eingabe &apos;{0}&apos; ist {1}, ihre Daten sind aber {2}.</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; of {} is past the limit of {} for a run.</source>
        <translation>Die Eingabe &apos;{0}&apos; mit {1} überschreitet die Grenze von {2} für einen Lauf.</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>Install 1.{} or newer.</source>
        <translation>Installieren Sie 1.{0} oder neuer.</translation>
    </message>
    <message>
        <source>Install onnxruntime-gpu, or a PyTorch for CUDA, in its place.</source>
        <translation>Installieren Sie stattdessen onnxruntime-gpu oder ein PyTorch für CUDA.</translation>
    </message>
    <message>
        <source>Install torch with pip, in one of these versions: {}.</source>
        <translation>Installieren Sie torch mit pip, in einer dieser Versionen: {0}.</translation>
    </message>
    <message>
        <source>It can be counted, but not run. Export it with standard operators only.</source>
        <translation>Es lässt sich zählen, aber nicht ausführen. Exportieren Sie es nur mit Standardoperatoren.</translation>
    </message>
    <message>
        <source>It does not fit the {} of the {}.</source>
        <translation>Es passt nicht in die {0} der {1}.</translation>
    </message>
    <message>
        <source>It fits the {} of the {}.</source>
        <translation>Es passt in die {0} der {1}.</translation>
    </message>
    <message>
        <source>It has an argument of the kind &apos;{}&apos;.</source>
        <translation>Es hat ein Argument der Art &apos;{0}&apos;.</translation>
    </message>
    <message>
        <source>It lists no files of weights.</source>
        <translation>Sie nennt keine Dateien mit Gewichten.</translation>
    </message>
    <message>
        <source>It needs a custom class ({}).</source>
        <translation>Das Modell braucht eine benutzerdefinierte Klasse ({0}).</translation>
    </message>
    <message>
        <source>It needs custom operators ({}).</source>
        <translation>Das Modell braucht benutzerdefinierte Operatoren ({0}).</translation>
    </message>
    <message>
        <source>Its JSON nests deeper than the limit of {} levels.</source>
        <translation>Das JSON ist tiefer als die erlaubten {0} Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>Its calls nest deeper than the limit of {} levels.</source>
        <translation>Die Aufrufe sind tiefer als die erlaubten {0} Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>Its class {} is in the folder&apos;s own code, which LayerHeat never runs.</source>
        <translation>Seine Klasse {0} steht im eigenen Code des Ordners, den LayerHeat nie ausführt.</translation>
    </message>
    <message>
        <source>Its gradients are not counted.</source>
        <translation>Seine Gradienten sind nicht gezählt.</translation>
    </message>
    <message>
        <source>Its header is incomplete or damaged ({}).</source>
        <translation>Ihr Kopf ist unvollständig oder beschädigt ({0}).</translation>
    </message>
    <message>
        <source>Its keys are: {}.</source>
        <translation>Die Schlüssel sind: {0}.</translation>
    </message>
    <message>
        <source>Its modules nest deeper than the limit of {} levels.</source>
        <translation>Die Module sind tiefer als die erlaubten {0} Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>Its other {} is unaccounted for.</source>
        <translation>Die übrigen {} sind nicht zugeordnet.</translation>
    </message>
    <message>
        <source>Its setting {} is {}, but must be {}.</source>
        <translation>Die Einstellung {0} ist {1}; erwartet wird: {2}.</translation>
    </message>
    <message>
        <source>Its sizes come to more than the limit of 10¹⁵ params.</source>
        <translation>Die Größen ergeben mehr als die Grenze von 10¹⁵ Parametern.</translation>
    </message>
    <message>
        <source>Its subgraphs nest deeper than the limit of {} levels.</source>
        <translation>Die Teilgraphen sind tiefer als die erlaubten {0} Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>Its weight &apos;{}&apos; is pickled, or in the layout of PyTorch 2.8.</source>
        <translation>Das Gewicht &apos;{0}&apos; ist gepickelt oder liegt im Format von PyTorch 2.8 vor.</translation>
    </message>
    <message>
        <source>Kernel hints</source>
        <translation>Kernel-Hinweise</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latenz</translation>
    </message>
    <message>
        <source>Layer {} of the profile has no name, or no valid time.</source>
        <translation>Schicht {0} des Profils hat keinen Namen oder keine gültige Zeit.</translation>
    </message>
    <message>
        <source>LayerHeat reads TorchScript, runs .pt2 and measures limits with PyTorch {}, and {} is installed.</source>
        <translation>LayerHeat liest TorchScript, führt .pt2 aus und misst Grenzen mit PyTorch {0}; installiert ist {1}.</translation>
    </message>
    <message>
        <source>Layers: {} the same, {} changed, {} added, {} removed.</source>
        <translation>Layer: {0} gleich, {1} geändert, {2} hinzugefügt, {3} entfernt.</translation>
    </message>
    <message>
        <source>Leave out one of the two options.</source>
        <translation>Lassen Sie eine der beiden Optionen weg.</translation>
    </message>
    <message>
        <source>LibTorch cannot load it: {}. The file may be incomplete or damaged, or from a newer PyTorch; save it again.</source>
        <translation>LibTorch kann die Datei nicht laden: {0}. Die Datei ist vielleicht unvollständig, beschädigt oder aus einem neueren PyTorch; speichern Sie sie erneut.</translation>
    </message>
    <message>
        <source>LibTorch failed: {}.</source>
        <translation>LibTorch ist fehlgeschlagen: {0}.</translation>
    </message>
    <message>
        <source>LibTorch needs CUDA {}.{}, and cannot use the driver ({}).</source>
        <translation>LibTorch braucht CUDA {0}.{1} und kann den Treiber nicht verwenden ({2}).</translation>
    </message>
    <message>
        <source>LoRA</source>
        <translation>LoRA</translation>
    </message>
    <message>
        <source>Load the model quantized, as for QLoRA.</source>
        <translation>Laden Sie das Modell quantisiert, wie für QLoRA.</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>Memory read</source>
        <translation>Gelesener Speicher</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>More than {} GPUs are taken to be joined by a network of 400 Gbit/s each. Servers mostly split such a model in other ways too.</source>
        <translation>Bei mehr als {0} GPUs wird ein Netzwerk mit je 400 Gbit/s angenommen. Server teilen ein solches Modell meist auch auf andere Weise auf.</translation>
    </message>
    <message>
        <source>Most of that is in {}.</source>
        <translation>Das meiste davon liegt in {0}.</translation>
    </message>
    <message>
        <source>Most of that is the GPU&apos;s idle time.</source>
        <translation>Das meiste davon ist Leerlauf der GPU.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Name the parts as in model-00001{}.</source>
        <translation>Benennen Sie die Teile wie model-00001{0}.</translation>
    </message>
    <message>
        <source>Needs {} GPUs</source>
        <translation>Braucht {0} GPUs</translation>
    </message>
    <message>
        <source>Needs {} GPUs or more</source>
        <translation>Braucht mindestens {0} GPUs</translation>
    </message>
    <message>
        <source>No clear difference</source>
        <translation>Kein klarer Unterschied</translation>
    </message>
    <message>
        <source>No cost rule for {} ({}), so the totals are lower bounds.</source>
        <translation>Keine Kostenregel für {0} ({1}); die Summen sind daher Untergrenzen.</translation>
    </message>
    <message>
        <source>No cost rule for {}, so the totals are lower bounds.</source>
        <translation>Keine Kostenregel für {0}, daher sind die Summen Untergrenzen.</translation>
    </message>
    <message>
        <source>No layer stands out: the costliest, {}, has {} of the {}.</source>
        <translation>Keine Schicht sticht heraus: Die teuerste, {}, hat einen Anteil von {} ({}).</translation>
    </message>
    <message>
        <source>No layer takes much longer than predicted.</source>
        <translation>Keine Schicht braucht viel länger als vorhergesagt.</translation>
    </message>
    <message>
        <source>No library provides the custom operator {}, so shapes after it are unknown.</source>
        <translation>Keine Bibliothek stellt den benutzerdefinierten Operator {0} bereit; die Shapes danach sind unbekannt.</translation>
    </message>
    <message>
        <source>No library provides the operator {}.</source>
        <translation>Keine Bibliothek stellt den Operator {0} bereit.</translation>
    </message>
    <message>
        <source>No node has a known cost, so no time can be predicted.</source>
        <translation>Von keinem Knoten sind die Kosten bekannt, daher lässt sich keine Zeit vorhersagen.</translation>
    </message>
    <message>
        <source>No output is a tensor of numbers, so none can be compared.</source>
        <translation>Keine Ausgabe ist ein Tensor aus Zahlen; daher lässt sich keine vergleichen.</translation>
    </message>
    <message>
        <source>No published peaks of {} are known, so there is no roofline.</source>
        <translation>Für {0} sind keine veröffentlichten Spitzenwerte bekannt, daher gibt es keine Roofline.</translation>
    </message>
    <message>
        <source>No rate</source>
        <translation>Keine Rate</translation>
    </message>
    <message>
        <source>No runtime can run a model in the format {}.</source>
        <translation>Keine Laufzeitumgebung kann ein Modell im Format {0} ausführen.</translation>
    </message>
    <message>
        <source>No size is given.</source>
        <translation>Es ist keine Größe angegeben.</translation>
    </message>
    <message>
        <source>No temporary folder could be made: {}.</source>
        <translation>Es konnte kein temporärer Ordner angelegt werden: {0}.</translation>
    </message>
    <message>
        <source>No usual change makes the step fit, not even more GPUs.</source>
        <translation>Mit keiner üblichen Änderung passt der Schritt, auch nicht mit mehr GPUs.</translation>
    </message>
    <message>
        <source>No worker could be reached on {}.</source>
        <translation>Auf {0} war kein Worker erreichbar.</translation>
    </message>
    <message>
        <source>Nonzero MACs</source>
        <translation>MACs ungleich null</translation>
    </message>
    <message>
        <source>Not all of its activations are counted.</source>
        <translation>Nicht alle seine Aktivierungen sind gezählt.</translation>
    </message>
    <message>
        <source>Not all of its weights are counted.</source>
        <translation>Nicht alle seine Gewichte sind gezählt.</translation>
    </message>
    <message>
        <source>Not compared</source>
        <translation>Nicht verglichen</translation>
    </message>
    <message>
        <source>Not even a batch of 1 fits.</source>
        <translation>Nicht einmal ein Batch von 1 passt.</translation>
    </message>
    <message>
        <source>Not even one token fits.</source>
        <translation>Nicht einmal ein Token passt.</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>Nicht gemessen</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot be loaded: {}.</source>
        <translation>ONNX Runtime lässt sich nicht laden: {0}.</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot run the model: {}.</source>
        <translation>ONNX Runtime kann das Modell nicht ausführen: {0}.</translation>
    </message>
    <message>
        <source>ONNX Runtime lacks an operator of this model: {}.</source>
        <translation>ONNX Runtime fehlt ein Operator dieses Modells: {0}.</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profile has no edges and no attributes, so the counts are unknown.</source>
        <translation>Das Profil von ONNX Runtime hat weder Kanten noch Attribute, daher sind die Zählungen unbekannt.</translation>
    </message>
    <message>
        <source>Of B&apos;s quantized layers, {} ran in floating point.</source>
        <translation>Von den quantisierten Schichten von B liefen {0} in Gleitkomma.</translation>
    </message>
    <message>
        <source>Of the {} quantized layers, {} ran in floating point, because the runtime fused no integer kernel there: {}.</source>
        <translation>Von den {0} quantisierten Layern liefen {1} in Gleitkomma, weil die Runtime dort keinen Ganzzahl-Kernel fusioniert hat: {2}.</translation>
    </message>
    <message>
        <source>On one GPU: {}</source>
        <translation>Auf einer GPU: {0}</translation>
    </message>
    <message>
        <source>One GPU&apos;s share of the weights is not known.</source>
        <translation>Der Anteil einer GPU an den Gewichten ist unbekannt.</translation>
    </message>
    <message>
        <source>One entry of the file is larger than the limit of {}.</source>
        <translation>Ein Eintrag der Datei ist größer als die Grenze von {0}.</translation>
    </message>
    <message>
        <source>One profiled run.</source>
        <translation>Ein profilierter Lauf.</translation>
    </message>
    <message>
        <source>One run makes more than the {} calls that ONNX Runtime records.</source>
        <translation>Ein Lauf braucht mehr als die {0} Aufrufe, die ONNX Runtime aufzeichnet.</translation>
    </message>
    <message>
        <source>Only a language model&apos;s folder or a GGUF file can be counted in training.</source>
        <translation>Nur der Ordner eines Sprachmodells oder eine GGUF-Datei lässt sich im Training zählen.</translation>
    </message>
    <message>
        <source>Only the graph can be written for Graphviz.</source>
        <translation>Nur der Graph lässt sich für Graphviz schreiben.</translation>
    </message>
    <message>
        <source>Only the weights can tell whether the head is tied to the embedding. It is counted as tied, so the params are a lower bound.</source>
        <translation>Nur die Gewichte zeigen, ob der Kopf an das Embedding gebunden ist. Er zählt als gebunden; die Parameter sind daher eine Untergrenze.</translation>
    </message>
    <message>
        <source>Open a model that was saved with its weights.</source>
        <translation>Öffnen Sie ein Modell, das mit seinen Gewichten gespeichert wurde.</translation>
    </message>
    <message>
        <source>Open it alone.</source>
        <translation>Öffnen Sie ihn allein.</translation>
    </message>
    <message>
        <source>Open its model, {}, instead.</source>
        <translation>Öffnen Sie stattdessen ihr Modell, {0}.</translation>
    </message>
    <message>
        <source>Open one of the folders in its snapshots.</source>
        <translation>Öffnen Sie einen der Ordner in snapshots.</translation>
    </message>
    <message>
        <source>Open one of them.</source>
        <translation>Öffnen Sie eines davon.</translation>
    </message>
    <message>
        <source>Open the ONNX model, and drop this file onto it.</source>
        <translation>Öffnen Sie das ONNX-Modell, und legen Sie diese Datei darauf ab.</translation>
    </message>
    <message>
        <source>Open the config.json that transformers saved.</source>
        <translation>Öffnen Sie die config.json, die transformers gespeichert hat.</translation>
    </message>
    <message>
        <source>Open the file of --exportProfile, and drop this one onto it.</source>
        <translation>Öffnen Sie die Datei von --exportProfile, und legen Sie diese darauf ab.</translation>
    </message>
    <message>
        <source>Open the file that one rank wrote.</source>
        <translation>Öffnen Sie die Datei, die ein einzelner Rang geschrieben hat.</translation>
    </message>
    <message>
        <source>Open the folder, or a file of the model&apos;s own weights.</source>
        <translation>Öffnen Sie den Ordner oder eine Datei mit den Gewichten des Modells.</translation>
    </message>
    <message>
        <source>Open the language model that it belongs to.</source>
        <translation>Öffnen Sie das zugehörige Sprachmodell.</translation>
    </message>
    <message>
        <source>Open the language model&apos;s folder.</source>
        <translation>Öffnen Sie den Ordner des Sprachmodells.</translation>
    </message>
    <message>
        <source>Open the model from before its quantization or conversion.</source>
        <translation>Öffnen Sie das Modell von vor der Quantisierung oder Konvertierung.</translation>
    </message>
    <message>
        <source>Open the model that was traced.</source>
        <translation>Öffnen Sie das aufgezeichnete Modell.</translation>
    </message>
    <message>
        <source>Open the model&apos;s own file.</source>
        <translation>Öffnen Sie die Datei des Modells selbst.</translation>
    </message>
    <message>
        <source>Open the trace alone to see them.</source>
        <translation>Öffnen Sie den Trace allein, um sie zu sehen.</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>Operator on the CPU</source>
        <translation>Operator auf der CPU</translation>
    </message>
    <message>
        <source>Operators that run on the CPU take {}: {}.</source>
        <translation>Operatoren, die auf der CPU laufen, brauchen {0}: {1}.</translation>
    </message>
    <message>
        <source>Opsets</source>
        <translation>Opsets</translation>
    </message>
    <message>
        <source>Or choose a GPU under Device, to predict its times.</source>
        <translation>Oder wählen Sie unter „Gerät“ eine GPU, um ihre Zeiten vorherzusagen.</translation>
    </message>
    <message>
        <source>Or describe it in a JSON file.</source>
        <translation>Oder beschreiben Sie sie in einer JSON-Datei.</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>Ausgaben</translation>
    </message>
    <message>
        <source>Outputs agree</source>
        <translation>Ausgaben stimmen überein</translation>
    </message>
    <message>
        <source>Outputs differ</source>
        <translation>Ausgaben weichen ab</translation>
    </message>
    <message>
        <source>Overlap them with computing, or use fewer GPUs. They also last until the slowest rank arrives, so compare the ranks.</source>
        <translation>Überlappen Sie sie mit dem Rechnen, oder nutzen Sie weniger GPUs. Sie dauern auch, bis der langsamste Rang ankommt; vergleichen Sie daher die Ränge.</translation>
    </message>
    <message>
        <source>Pad that size to {}.</source>
        <translation>Füllen Sie diese Größe auf {0} auf.</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Durchlauf</translation>
    </message>
    <message>
        <source>Pass it to layerheat.profile to see them.</source>
        <translation>Übergeben Sie es an layerheat.profile, um sie zu sehen.</translation>
    </message>
    <message>
        <source>Pass the module that was captured.</source>
        <translation>Übergeben Sie das Modul, das aufgezeichnet wurde.</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>Durchläufe</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>Spitzenspeicher</translation>
    </message>
    <message>
        <source>Peak memory is the sum of each GPU&apos;s peak: {}.</source>
        <translation>Der Spitzenspeicher ist die Summe der Spitzen aller GPUs: {0}.</translation>
    </message>
    <message>
        <source>Possible saving</source>
        <translation>Mögliche Ersparnis</translation>
    </message>
    <message>
        <source>Producer</source>
        <translation>Erzeuger</translation>
    </message>
    <message>
        <source>Profile in a new process for the true latency.</source>
        <translation>Messen Sie in einem neuen Prozess, um die wahre Latenz zu erhalten.</translation>
    </message>
    <message>
        <source>Profile it in Python, with layerheat.profile, or export it to ONNX.</source>
        <translation>Messen Sie es in Python mit layerheat.profile, oder exportieren Sie es nach ONNX.</translation>
    </message>
    <message>
        <source>Profile the model with LayerHeat, or with an ONNX Runtime that was built with --enable_cuda_profiling.</source>
        <translation>Messen Sie das Modell mit LayerHeat oder mit einer ONNX Runtime, die mit --enable_cuda_profiling gebaut wurde.</translation>
    </message>
    <message>
        <source>Profile them first.</source>
        <translation>Messen Sie beide zuerst.</translation>
    </message>
    <message>
        <source>Profile with several batch sizes, such as 1, 8, 32, or sizes of a named dimension, such as seq=128, 512.</source>
        <translation>Messen Sie mit mehreren Batchgrößen, etwa 1, 8, 32, oder mit Größen einer benannten Dimension, etwa seq=128, 512.</translation>
    </message>
    <message>
        <source>Put it in quotes.</source>
        <translation>Setzen Sie den Wert in Anführungszeichen.</translation>
    </message>
    <message>
        <source>Put its safetensors files into the same folder.</source>
        <translation>Legen Sie seine safetensors-Dateien in denselben Ordner.</translation>
    </message>
    <message>
        <source>PyTorch has no tensors of type {}.</source>
        <translation>PyTorch hat keine Tensoren vom Typ {0}.</translation>
    </message>
    <message>
        <source>PyTorch {} wrote it.</source>
        <translation>PyTorch {0} hat sie geschrieben.</translation>
    </message>
    <message>
        <source>Python code</source>
        <translation>Python-Code</translation>
    </message>
    <message>
        <source>Python takes {} between {} small operators.</source>
        <translation>Python braucht {0} zwischen {1} kleinen Operatoren.</translation>
    </message>
    <message>
        <source>Quantized weights cannot be trained.</source>
        <translation>Quantisierte Gewichte lassen sich nicht trainieren.</translation>
    </message>
    <message>
        <source>RMS norm</source>
        <translation>RMS-Norm</translation>
    </message>
    <message>
        <source>Ran as</source>
        <translation>Ausgeführt als</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>Bereich</translation>
    </message>
    <message>
        <source>Read by</source>
        <translation>Gelesen von</translation>
    </message>
    <message>
        <source>Read it with the onnx package.</source>
        <translation>Lesen Sie es mit dem Paket onnx.</translation>
    </message>
    <message>
        <source>Reading TorchScript and running .pt2 need PyTorch, which is not installed.</source>
        <translation>Zum Lesen von TorchScript und zum Ausführen von .pt2 wird PyTorch gebraucht, das nicht installiert ist.</translation>
    </message>
    <message>
        <source>Receptive field</source>
        <translation>Rezeptives Feld</translation>
    </message>
    <message>
        <source>Record fewer steps.</source>
        <translation>Zeichnen Sie weniger Schritte auf.</translation>
    </message>
    <message>
        <source>Record it with ProfilerActivity.CPU too, record_shapes=True and with_stack=True.</source>
        <translation>Zeichnen Sie ihn auch mit ProfilerActivity.CPU, record_shapes=True und with_stack=True auf.</translation>
    </message>
    <message>
        <source>Record it with ProfilerActivity.CUDA among the activities.</source>
        <translation>Zeichnen Sie ihn mit ProfilerActivity.CUDA unter den activities auf.</translation>
    </message>
    <message>
        <source>Record it with PyTorch 2.1 or newer.</source>
        <translation>Zeichnen Sie ihn mit PyTorch 2.1 oder neuer auf.</translation>
    </message>
    <message>
        <source>Record it with record_shapes=True.</source>
        <translation>Zeichnen Sie ihn mit record_shapes=True auf.</translation>
    </message>
    <message>
        <source>Record the trace again.</source>
        <translation>Zeichnen Sie den Trace erneut auf.</translation>
    </message>
    <message>
        <source>Record the trace with record_shapes=True, or open the model that was traced.</source>
        <translation>Zeichnen Sie den Trace mit record_shapes=True auf, oder öffnen Sie das aufgezeichnete Modell.</translation>
    </message>
    <message>
        <source>Record with with_stack=True to see the function.</source>
        <translation>Zeichnen Sie mit with_stack=True auf, um die Funktion zu sehen.</translation>
    </message>
    <message>
        <source>Reload it.</source>
        <translation>Laden Sie sie neu.</translation>
    </message>
    <message>
        <source>Reload the model, or download it again.</source>
        <translation>Laden Sie das Modell neu, oder laden Sie es erneut herunter.</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>Wiederholungen</translation>
    </message>
    <message>
        <source>Replace them with operators, types or an opset that the GPU&apos;s provider supports.</source>
        <translation>Ersetzen Sie sie durch Operatoren, Typen oder ein Opset, die der Provider der GPU unterstützt.</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>Rolle</translation>
    </message>
    <message>
        <source>Run &apos;pip install onnxruntime&apos;, or &apos;pip install onnxruntime-gpu&apos; for a GPU.</source>
        <translation>Führen Sie „pip install onnxruntime“ aus, oder für eine GPU „pip install onnxruntime-gpu“.</translation>
    </message>
    <message>
        <source>Run the model in {}, and check its outputs.</source>
        <translation>Führen Sie das Modell in {0} aus, und prüfen Sie seine Ausgaben.</translation>
    </message>
    <message>
        <source>Run the model inside torch.profiler.profile, and save that with export_chrome_trace.</source>
        <translation>Führen Sie das Modell in torch.profiler.profile aus, und speichern Sie das mit export_chrome_trace.</translation>
    </message>
    <message>
        <source>Run the session before end_profiling.</source>
        <translation>Führen Sie die Session vor end_profiling aus.</translation>
    </message>
    <message>
        <source>Run trtexec with --dumpProfile or --exportProfile=FILE, and with --separateProfileRun.</source>
        <translation>Starten Sie trtexec mit --dumpProfile oder --exportProfile=DATEI und mit --separateProfileRun.</translation>
    </message>
    <message>
        <source>Running an ONNX model needs ONNX Runtime, which is not installed.</source>
        <translation>Zum Ausführen eines ONNX-Modells wird ONNX Runtime gebraucht, das nicht installiert ist.</translation>
    </message>
    <message>
        <source>Save it with PyTorch {}.{} or older.</source>
        <translation>Speichern Sie sie mit PyTorch {0}.{1} oder älter.</translation>
    </message>
    <message>
        <source>Save the arrays under the inputs&apos; names: {}.</source>
        <translation>Speichern Sie die Arrays unter den Namen der Eingaben: {0}.</translation>
    </message>
    <message>
        <source>Save the data as {}.</source>
        <translation>Speichern Sie die Daten als {0}.</translation>
    </message>
    <message>
        <source>Save {}</source>
        <translation>Spart {0}</translation>
    </message>
    <message>
        <source>Saved for backward</source>
        <translation>Für rückwärts behalten</translation>
    </message>
    <message>
        <source>Saved from</source>
        <translation>Gespeichert aus</translation>
    </message>
    <message>
        <source>Set the provider&apos;s option enable_cuda_graph, or use a larger batch.</source>
        <translation>Setzen Sie die Provider-Option enable_cuda_graph, oder nutzen Sie einen größeren Batch.</translation>
    </message>
    <message>
        <source>Set the provider&apos;s option prefer_nhwc.</source>
        <translation>Setzen Sie die Provider-Option prefer_nhwc.</translation>
    </message>
    <message>
        <source>Set torch._inductor.config.cpp.enable_kernel_profile to time each.</source>
        <translation>Setzen Sie torch._inductor.config.cpp.enable_kernel_profile, um jeden einzeln zu messen.</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source>Several GPUs and generated tokens apply only to a language model&apos;s folder or a GGUF file.</source>
        <translation>Mehrere GPUs und erzeugte Token gelten nur für den Ordner eines Sprachmodells oder eine GGUF-Datei.</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>Shorten the warm-up under Profile Settings, or use smaller inputs.</source>
        <translation>Verkürzen Sie das Warm-up in den Messeinstellungen oder verwenden Sie kleinere Eingaben.</translation>
    </message>
    <message>
        <source>Signal-to-noise</source>
        <translation>Signal-Rausch-Abstand</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>Signatur</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Size of {}</source>
        <translation>Größe von {}</translation>
    </message>
    <message>
        <source>Slower than predicted: {}.</source>
        <translation>Langsamer als vorhergesagt: {0}.</translation>
    </message>
    <message>
        <source>Some counts are lower bounds, so their difference is unknown.</source>
        <translation>Einige Zahlen sind Untergrenzen, daher ist ihr Unterschied unbekannt.</translation>
    </message>
    <message>
        <source>Some input sizes were assumed: {}.</source>
        <translation>Einige Eingabegrößen wurden angenommen: {0}.</translation>
    </message>
    <message>
        <source>Some launches have no kernel in the trace, so their time is missing or shown as idle: {}.</source>
        <translation>Zu manchen Starts fehlt der Kernel im Trace, sodass ihre Zeit fehlt oder als Leerlauf erscheint: {0}.</translation>
    </message>
    <message>
        <source>Some weights are of a subclass of Tensor, as quantized ones often are. The file does not say how many bytes they take.</source>
        <translation>Einige Gewichte gehören zu einer Unterklasse von Tensor, wie es bei quantisierten oft der Fall ist. Die Datei gibt nicht an, wie viele Bytes sie belegen.</translation>
    </message>
    <message>
        <source>Source line</source>
        <translation>Quellzeile</translation>
    </message>
    <message>
        <source>Speed of {}</source>
        <translation>Tempo von {}</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>Beschleunigung</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>Streuung</translation>
    </message>
    <message>
        <source>Start LayerHeat with --method and one of: {}.</source>
        <translation>Wählen Sie beim Start von LayerHeat eine mit --method: {0}.</translation>
    </message>
    <message>
        <source>Start LayerHeat with --ops-library and its library.</source>
        <translation>Nennen Sie seine Bibliothek beim Start von LayerHeat mit --ops-library.</translation>
    </message>
    <message>
        <source>Start LayerHeat with --ops-library and the library that holds it.</source>
        <translation>Nennen Sie deren Bibliothek beim Start von LayerHeat mit --ops-library.</translation>
    </message>
    <message>
        <source>Start LayerHeat with --ops-library and the library that holds them.</source>
        <translation>Nennen Sie deren Bibliothek beim Start von LayerHeat mit --ops-library.</translation>
    </message>
    <message>
        <source>Start LayerHeat with a model, and pass it with --data.</source>
        <translation>Übergeben Sie es beim Start von LayerHeat mit --data, zusammen mit einem Modell.</translation>
    </message>
    <message>
        <source>Start LayerHeat without --method.</source>
        <translation>Starten Sie LayerHeat ohne --method.</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Step {}.</source>
        <translation>Schritt {0}.</translation>
    </message>
    <message>
        <source>Synchronization</source>
        <translation>Synchronisation</translation>
    </message>
    <message>
        <source>Synchronize before the profiler stops, and record fewer steps.</source>
        <translation>Synchronisieren Sie, bevor der Profiler endet, und zeichnen Sie weniger Schritte auf.</translation>
    </message>
    <message>
        <source>TF32 in convolutions and recurrent layers</source>
        <translation>TF32 in Faltungen und rekurrenten Schichten</translation>
    </message>
    <message>
        <source>TF32 in products, convolutions and recurrent layers</source>
        <translation>TF32 in Produkten, Faltungen und rekurrenten Schichten</translation>
    </message>
    <message>
        <source>Tactic</source>
        <translation>Taktik</translation>
    </message>
    <message>
        <source>TensorRT&apos;s layers have no schema.</source>
        <translation>Die Schichten von TensorRT haben kein Schema.</translation>
    </message>
    <message>
        <source>That adds about {} to a step of {} (predicted).</source>
        <translation>Das verlängert einen Schritt von {1} um etwa {0} (vorhergesagt).</translation>
    </message>
    <message>
        <source>That adds up to {} to a step of {} (predicted), and each GPU takes a batch of its own.</source>
        <translation>Das verlängert einen Schritt von {1} um bis zu {0} (vorhergesagt), und jede GPU nimmt einen eigenen Batch.</translation>
    </message>
    <message>
        <source>That is usual for a first call, or for new sizes. Warm up, and keep the sizes the same.</source>
        <translation>Das ist beim ersten Aufruf oder bei neuen Größen üblich. Wärmen Sie auf, und halten Sie die Größen gleich.</translation>
    </message>
    <message>
        <source>That leaves {} for CUDA&apos;s own context and for gaps between blocks, which can be too little.</source>
        <translation>Es bleiben {0} für den Kontext von CUDA und für Lücken zwischen Blöcken; das kann zu wenig sein.</translation>
    </message>
    <message>
        <source>That leaves {} for CUDA&apos;s own context, which can be too little.</source>
        <translation>Für den Kontext von CUDA bleiben {0}, was zu wenig sein kann.</translation>
    </message>
    <message>
        <source>That takes no longer.</source>
        <translation>Das dauert nicht länger.</translation>
    </message>
    <message>
        <source>That takes the backend Inductor, and PyTorch 2.10 or newer.</source>
        <translation>Dafür sind das Backend Inductor und PyTorch 2.10 oder neuer nötig.</translation>
    </message>
    <message>
        <source>The CPU stops to wait for the GPU, which then runs out of work for {}.</source>
        <translation>Die CPU hält an und wartet auf die GPU, der danach für {0} die Arbeit ausgeht.</translation>
    </message>
    <message>
        <source>The GPU idles for {}, or {} of it.</source>
        <translation>Die GPU ist {0} untätig, also {1} davon.</translation>
    </message>
    <message>
        <source>The GPU waits {} for operators that take long to start their kernels.</source>
        <translation>Die GPU wartet {0} auf Operatoren, die ihre Kernel erst spät starten.</translation>
    </message>
    <message>
        <source>The GPU waits {} for the data loader.</source>
        <translation>Die GPU wartet {0} auf den Datenlader.</translation>
    </message>
    <message>
        <source>The GPU waits {} in short gaps, because the CPU launches kernels more slowly than they run.</source>
        <translation>Die GPU wartet {0} in kurzen Lücken, weil die CPU Kernel langsamer startet, als sie laufen.</translation>
    </message>
    <message>
        <source>The GPU waits {} while memory is allocated or freed.</source>
        <translation>Die GPU wartet {0}, während Speicher angefordert oder freigegeben wird.</translation>
    </message>
    <message>
        <source>The GPU waits {} while the CPU runs other code.</source>
        <translation>Die GPU wartet {0}, während die CPU anderen Code ausführt.</translation>
    </message>
    <message>
        <source>The GPU&apos;s {} is missing.</source>
        <translation>Für die GPU fehlt {0}.</translation>
    </message>
    <message>
        <source>The NVIDIA driver ({}) is too old for {}.</source>
        <translation>Der NVIDIA-Treiber ({0}) ist zu alt für {1}.</translation>
    </message>
    <message>
        <source>The NVIDIA driver does not start: {}.</source>
        <translation>Der NVIDIA-Treiber startet nicht: {0}.</translation>
    </message>
    <message>
        <source>The activations of {} are unknown ({}), so their total is a lower bound.</source>
        <translation>Die Aktivierungen von {} sind unbekannt ({}), daher ist ihre Summe eine Untergrenze.</translation>
    </message>
    <message>
        <source>The archive expands to {}, past the limit of {} and {} times its own size.</source>
        <translation>Das Archiv wächst entpackt auf {0}, über die Grenze von {1} und das {2}-Fache seiner Größe.</translation>
    </message>
    <message>
        <source>The archive is incomplete or damaged: its entry &apos;{}&apos; cannot be read.</source>
        <translation>Das Archiv ist unvollständig oder beschädigt: Der Eintrag &apos;{0}&apos; ist nicht lesbar.</translation>
    </message>
    <message>
        <source>The archive is incomplete or damaged: {}.</source>
        <translation>Das Archiv ist unvollständig oder beschädigt: {0}.</translation>
    </message>
    <message>
        <source>The archive&apos;s entry &apos;{}&apos; expands past the limit of {}.</source>
        <translation>Der Archiveintrag &apos;{0}&apos; überschreitet entpackt die Grenze von {1}.</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; is of type {}, and &apos;{}&apos; has too many numbers for it.</source>
        <translation>Das Argument &apos;{0}&apos; hat den Typ {1}, und &apos;{2}&apos; enthält dafür zu viele Zahlen.</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; is of type {}, not a tensor.</source>
        <translation>Das Argument &apos;{0}&apos; hat den Typ {1} und ist kein Tensor.</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; needs a whole number, not &apos;{}&apos;.</source>
        <translation>Das Argument &apos;{0}&apos; braucht eine ganze Zahl, nicht &apos;{1}&apos;.</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; was fixed when the model was exported.</source>
        <translation>Das Argument &apos;{0}&apos; wurde beim Export des Modells festgelegt.</translation>
    </message>
    <message>
        <source>The array &apos;{}&apos; does not hold plain numbers.</source>
        <translation>Das Array „{0}“ enthält keine einfachen Zahlen.</translation>
    </message>
    <message>
        <source>The array&apos;s type {} is not a plain number.</source>
        <translation>Der Typ {0} des Arrays ist kein einfacher Zahlentyp.</translation>
    </message>
    <message>
        <source>The cache is counted in 16 bits, as servers keep it, and not as {}.</source>
        <translation>Der Cache wird mit 16 Bit gezählt, wie Server ihn halten, und nicht als {0}.</translation>
    </message>
    <message>
        <source>The compiler runs for {} inside the step.</source>
        <translation>Der Compiler läuft {0} innerhalb des Schritts.</translation>
    </message>
    <message>
        <source>The configuration names no type, so its weights are counted as {}.</source>
        <translation>Die Konfiguration nennt keinen Typ; ihre Gewichte werden daher als {0} gezählt.</translation>
    </message>
    <message>
        <source>The connection to {} was lost, or the worker there was ended.</source>
        <translation>Die Verbindung zu {0} ist abgebrochen, oder der Worker dort wurde beendet.</translation>
    </message>
    <message>
        <source>The counts of {} are {} ({}), so the totals are lower bounds.</source>
        <translation>Die Zahlen für {0} sind {1} ({2}); die Summen sind daher Untergrenzen.</translation>
    </message>
    <message>
        <source>The engines&apos; layers do not match, so no layer is given a cause.</source>
        <translation>Die Schichten der Engines passen nicht zueinander, daher wird für keine Schicht eine Ursache genannt.</translation>
    </message>
    <message>
        <source>The file cannot be read: {}.</source>
        <translation>Die Datei lässt sich nicht lesen: {0}.</translation>
    </message>
    <message>
        <source>The file does not name its GPU, so there is no roofline.</source>
        <translation>Die Datei nennt ihre GPU nicht, daher gibt es keine Roofline.</translation>
    </message>
    <message>
        <source>The file ends before this weight does.</source>
        <translation>Die Datei endet vor dem Ende dieses Gewichts.</translation>
    </message>
    <message>
        <source>The file fixes axis {} of input &apos;{}&apos; at {}, but this pass needs {}.</source>
        <translation>Die Datei legt Achse {0} der Eingabe „{1}“ auf {2} fest, dieser Durchlauf braucht aber {3}.</translation>
    </message>
    <message>
        <source>The file fixes the batch size of input &apos;{}&apos; at {}, so it cannot run a batch of {}.</source>
        <translation>Die Datei legt die Batchgröße der Eingabe &apos;{0}&apos; auf {1} fest; ein Batch von {2} ist nicht möglich.</translation>
    </message>
    <message>
        <source>The file gives no shape for the input &apos;{}&apos;.</source>
        <translation>Die Datei nennt keinen Shape für die Eingabe &apos;{0}&apos;.</translation>
    </message>
    <message>
        <source>The file has changed since it was opened.</source>
        <translation>Die Datei hat sich seit dem Öffnen geändert.</translation>
    </message>
    <message>
        <source>The file has no program &apos;{}&apos;. It has: {}.</source>
        <translation>Die Datei hat kein Programm &apos;{0}&apos;. Vorhanden sind: {1}.</translation>
    </message>
    <message>
        <source>The file holds no values for this tensor.</source>
        <translation>Die Datei enthält keine Werte für diesen Tensor.</translation>
    </message>
    <message>
        <source>The file is cut off, as when a job is killed. It was read as far as it goes.</source>
        <translation>Die Datei ist abgeschnitten, wie nach einem abgebrochenen Job. Sie wurde gelesen, so weit sie reicht.</translation>
    </message>
    <message>
        <source>The file is damaged: the subgraph of a {} node is missing, or has the wrong inputs or outputs.</source>
        <translation>Die Datei ist beschädigt: Der Teilgraph eines {0}-Knotens fehlt oder hat falsche Ein- oder Ausgaben.</translation>
    </message>
    <message>
        <source>The file is too new for {}, which lacks {}.</source>
        <translation>Die Datei ist zu neu für {0}, das {1} nicht kennt.</translation>
    </message>
    <message>
        <source>The file is too new for {}: {}.</source>
        <translation>Die Datei ist zu neu für {0}: {1}.</translation>
    </message>
    <message>
        <source>The file unpacks to more than the limit of {} times its size.</source>
        <translation>Die Datei wird entpackt größer als die Grenze des {0}-Fachen ihrer Größe.</translation>
    </message>
    <message>
        <source>The file uses opset {}, and was read as opset {}: an operator that changed since may be wrong.</source>
        <translation>Die Datei verwendet Opset {0} und wurde als Opset {1} gelesen: Seither geänderte Operatoren können falsch sein.</translation>
    </message>
    <message>
        <source>The files lack some weights, which are counted all the same: {}.</source>
        <translation>In den Dateien fehlen einige Gewichte, die dennoch gezählt werden: {0}.</translation>
    </message>
    <message>
        <source>The first layer that diverges is {}.</source>
        <translation>Der erste abweichende Layer ist {0}.</translation>
    </message>
    <message>
        <source>The folder has an adapter, but no adapter_model.safetensors. It is not counted, so the totals are lower bounds.</source>
        <translation>Der Ordner hat einen Adapter, aber keine adapter_model.safetensors. Er wird nicht gezählt; die Summen sind daher Untergrenzen.</translation>
    </message>
    <message>
        <source>The folder&apos;s adapter does not fit its model, at {}.</source>
        <translation>Der Adapter im Ordner passt bei {0} nicht zu seinem Modell.</translation>
    </message>
    <message>
        <source>The folder&apos;s adapter is counted with the model, as transformers loads it.</source>
        <translation>Der Adapter im Ordner wird mit dem Modell gezählt, so wie transformers ihn lädt.</translation>
    </message>
    <message>
        <source>The folder&apos;s own code was not run. The counts are those of transformers&apos; {}.</source>
        <translation>Der eigene Code des Ordners wurde nicht ausgeführt. Gezählt ist {0} aus transformers.</translation>
    </message>
    <message>
        <source>The function &apos;{}&apos; is part of a cycle of calls, or nests deeper than the limit of {}.</source>
        <translation>Die Funktion &apos;{0}&apos; ist Teil eines Aufrufzyklus oder tiefer als die erlaubten {1} Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>The gathering of the sharded weights is not counted.</source>
        <translation>Das Einsammeln der verteilten Gewichte ist nicht gezählt.</translation>
    </message>
    <message>
        <source>The graph has a cycle: &apos;{}&apos; depends on itself.</source>
        <translation>Der Graph hat einen Zyklus: &apos;{0}&apos; hängt von sich selbst ab.</translation>
    </message>
    <message>
        <source>The graph has more than the limit of {} nodes.</source>
        <translation>Der Graph hat mehr als die erlaubten {0} Knoten.</translation>
    </message>
    <message>
        <source>The graph is incomplete: nothing produces &apos;{}&apos;.</source>
        <translation>Der Graph ist unvollständig: Nichts erzeugt &apos;{0}&apos;.</translation>
    </message>
    <message>
        <source>The input &apos;{}&apos; is empty: {}.</source>
        <translation>Die Eingabe &apos;{0}&apos; ist leer: {1}.</translation>
    </message>
    <message>
        <source>The inputs differ: A has {}, and B has {}.</source>
        <translation>Die Eingaben unterscheiden sich: A hat {0}, B hat {1}.</translation>
    </message>
    <message>
        <source>The kernels of a replayed CUDA graph belong to no node: {} of the time is unattributed.</source>
        <translation>Die Kernel eines abgespielten CUDA-Graphen gehören zu keinem Knoten: {0} der Zeit sind nicht zugeordnet.</translation>
    </message>
    <message>
        <source>The largest batch that fits is about {}.</source>
        <translation>Der größte Batch, der passt, ist etwa {0}.</translation>
    </message>
    <message>
        <source>The largest part is in {}.</source>
        <translation>Der größte Teil liegt in {0}.</translation>
    </message>
    <message>
        <source>The largest part, {}, is in {}.</source>
        <translation>Der größte Teil, {0}, liegt in {1}.</translation>
    </message>
    <message>
        <source>The largest part, {}, is {}.</source>
        <translation>Der größte Teil, {0}, liegt {1}.</translation>
    </message>
    <message>
        <source>The launcher &apos;{}&apos; {}.</source>
        <translation>Der Launcher &apos;{0}&apos; {1}.</translation>
    </message>
    <message>
        <source>The launcher {} ended before the worker answered.</source>
        <translation>Der Launcher {0} endete, bevor der Worker antwortete.</translation>
    </message>
    <message>
        <source>The launcher {} ended while the worker ran.</source>
        <translation>Der Launcher {0} endete, während der Worker lief.</translation>
    </message>
    <message>
        <source>The launcher {} ended with status {} before the worker answered.</source>
        <translation>Der Launcher {0} endete mit Status {1}, bevor der Worker antwortete.</translation>
    </message>
    <message>
        <source>The launcher {} ended with status {} while the worker ran.</source>
        <translation>Der Launcher {0} endete mit Status {1}, während der Worker lief.</translation>
    </message>
    <message>
        <source>The layer file holds only names.</source>
        <translation>Die Schichtendatei enthält nur Namen.</translation>
    </message>
    <message>
        <source>The layer file is cut off.</source>
        <translation>Die Schichtendatei ist abgeschnitten.</translation>
    </message>
    <message>
        <source>The layer file is of another engine: it lacks {} of the {} layers that were timed, such as {}.</source>
        <translation>Die Schichtendatei gehört zu einer anderen Engine: Ihr fehlen {0} der {1} gemessenen Schichten, etwa {2}.</translation>
    </message>
    <message>
        <source>The layers add up to {}, and the engine&apos;s own GPU time is {}. Timing each layer slows it.</source>
        <translation>Die Schichten ergeben {0}, die eigene GPU-Zeit der Engine ist {1}. Das Messen jeder Schicht bremst sie.</translation>
    </message>
    <message>
        <source>The layers are {}.</source>
        <translation>Die Schichten sind {0}.</translation>
    </message>
    <message>
        <source>The layers&apos; matrices are counted as {}, with their scales. Embeddings, the head, routers and norms keep their types, as quantizers leave them.</source>
        <translation>Die Matrizen der Schichten werden samt Skalen als {0} gezählt. Embeddings, Ausgabekopf, Router und Normen behalten ihre Typen, wie bei Quantisierern üblich.</translation>
    </message>
    <message>
        <source>The longest context that fits has {}.</source>
        <translation>Der längste Kontext, der passt, hat {0}.</translation>
    </message>
    <message>
        <source>The longest prompt that fits has {}.</source>
        <translation>Der längste Prompt, der passt, hat {0}.</translation>
    </message>
    <message>
        <source>The machine has a GPU, but the trace holds no kernels, so these are the host&apos;s times.</source>
        <translation>Der Rechner hat eine GPU, aber der Trace enthält keine Kernel, daher sind dies die Zeiten des Hosts.</translation>
    </message>
    <message>
        <source>The machine was busy, so these times may be too long.</source>
        <translation>Der Rechner war ausgelastet, daher können diese Zeiten zu lang sein.</translation>
    </message>
    <message>
        <source>The machine was busy. On an idle one, the speed-ups may differ.</source>
        <translation>Der Rechner war ausgelastet. Auf einem freien können die Beschleunigungen anders sein.</translation>
    </message>
    <message>
        <source>The measured peak is {}, {}.</source>
        <translation>Die gemessene Spitze ist {0}, {1}.</translation>
    </message>
    <message>
        <source>The model does not fit the {}, so no rate is given. The times assume enough memory.</source>
        <translation>Das Modell passt nicht auf die {0}, daher fehlt die Rate. Die Zeiten nehmen genug Speicher an.</translation>
    </message>
    <message>
        <source>The model does not fit, so no rate is given. The layers&apos; times assume enough memory.</source>
        <translation>Das Modell passt nicht, daher fehlt die Rate. Die Zeiten der Schichten nehmen genug Speicher an.</translation>
    </message>
    <message>
        <source>The model has no dimension &apos;{}&apos;. It has: {}.</source>
        <translation>Das Modell hat keine Dimension &apos;{0}&apos;. Vorhanden sind: {1}.</translation>
    </message>
    <message>
        <source>The model has no input &apos;{}&apos;. Its inputs are: {}.</source>
        <translation>Das Modell hat keine Eingabe &apos;{0}&apos;. Seine Eingaben sind: {1}.</translation>
    </message>
    <message>
        <source>The model has no input for these arrays, so they are not used: {}.</source>
        <translation>Das Modell hat keine Eingabe für diese Arrays, daher werden sie nicht verwendet: {0}.</translation>
    </message>
    <message>
        <source>The model has no layer that LoRA would adapt.</source>
        <translation>Das Modell hat keine Schicht, die LoRA anpassen würde.</translation>
    </message>
    <message>
        <source>The model has no named dimensions, so {} cannot be set.</source>
        <translation>Das Modell hat keine benannten Dimensionen; {0} lässt sich daher nicht setzen.</translation>
    </message>
    <message>
        <source>The model has only a forward pass, so the backward pass and the optimizer are unattributed.</source>
        <translation>Das Modell hat nur einen Vorwärtsdurchlauf, daher sind Rückwärtsdurchlauf und Optimierer nicht zugeordnet.</translation>
    </message>
    <message>
        <source>The model has {} parts, and {} is missing.</source>
        <translation>Das Modell hat {0} Teile, und {1} fehlt.</translation>
    </message>
    <message>
        <source>The model leaves some input sizes open, so they were assumed.</source>
        <translation>Das Modell lässt einige Eingabegrößen offen, daher wurden sie angenommen.</translation>
    </message>
    <message>
        <source>The model ran on a GPU, but the trace holds no kernels, so it has no times.</source>
        <translation>Das Modell lief auf einer GPU, aber der Trace enthält keine Kernel und daher keine Zeiten.</translation>
    </message>
    <message>
        <source>The model refused its inputs: {}.</source>
        <translation>Das Modell hat seine Eingaben abgelehnt: {0}.</translation>
    </message>
    <message>
        <source>The model waits {} for the data loader.</source>
        <translation>Das Modell wartet {0} auf den Datenlader.</translation>
    </message>
    <message>
        <source>The model was opened from its configuration, which has no values.</source>
        <translation>Das Modell wurde aus seiner Konfiguration geöffnet, die keine Werte enthält.</translation>
    </message>
    <message>
        <source>The model&apos;s code mixes tensors on the CPU with those on the GPU: {}.</source>
        <translation>Der Code des Modells mischt Tensoren auf der CPU mit solchen auf der GPU: {0}.</translation>
    </message>
    <message>
        <source>The model&apos;s heads cannot be divided among {} GPUs.</source>
        <translation>Die Köpfe des Modells lassen sich nicht auf {0} GPUs verteilen.</translation>
    </message>
    <message>
        <source>The module has its own hooks on saved tensors, or uses torch.func, so the bytes saved for the backward pass are unknown.</source>
        <translation>Das Modul hat eigene Hooks für gespeicherte Tensoren oder nutzt torch.func. Die für den Rückwärtsdurchlauf gespeicherten Bytes sind daher unbekannt.</translation>
    </message>
    <message>
        <source>The module has no method &apos;{}&apos;.</source>
        <translation>Das Modul hat keine Methode &apos;{0}&apos;.</translation>
    </message>
    <message>
        <source>The module is in training mode, so its dropout and its norms count as in training.</source>
        <translation>Das Modul ist im Trainingsmodus, daher zählen Dropout und Normierungen wie im Training.</translation>
    </message>
    <message>
        <source>The node &apos;{}&apos; cannot take {}: it expects {} elements.</source>
        <translation>Der Knoten &apos;{0}&apos; kann {1} nicht verarbeiten: Er erwartet {2} Elemente.</translation>
    </message>
    <message>
        <source>The node &apos;{}&apos; failed: {}.</source>
        <translation>Der Knoten &apos;{0}&apos; ist fehlgeschlagen: {1}.</translation>
    </message>
    <message>
        <source>The numbers of GPUs differ: A has {}, and B has {}.</source>
        <translation>Die Zahl der GPUs ist verschieden: A hat {0}, B hat {1}.</translation>
    </message>
    <message>
        <source>The operator library cannot be loaded: {}.</source>
        <translation>Die Operatorbibliothek lässt sich nicht laden: {0}.</translation>
    </message>
    <message>
        <source>The operator {} has no kernel for the CPU, so shapes after it are unknown.</source>
        <translation>Der Operator {0} hat keinen Kernel für die CPU, daher sind die Shapes danach unbekannt.</translation>
    </message>
    <message>
        <source>The other layers would gain too.</source>
        <translation>Auch die anderen Schichten würden schneller.</translation>
    </message>
    <message>
        <source>The other side speaks version {} of LayerHeat&apos;s protocol, and this one {}.</source>
        <translation>Die Gegenseite spricht Version {0} des LayerHeat-Protokolls, diese Seite Version {1}.</translation>
    </message>
    <message>
        <source>The output {} cannot be compared: {}.</source>
        <translation>Die Ausgabe {0} lässt sich nicht vergleichen: {1}.</translation>
    </message>
    <message>
        <source>The outputs were compared on one input. Check the model&apos;s accuracy on your own data.</source>
        <translation>Die Ausgaben wurden an einer Eingabe verglichen. Prüfen Sie die Genauigkeit des Modells an Ihren eigenen Daten.</translation>
    </message>
    <message>
        <source>The peak is {}, {}.</source>
        <translation>Die Spitze ist {0}, {1}.</translation>
    </message>
    <message>
        <source>The precision amp can only be predicted.</source>
        <translation>Die Genauigkeit amp lässt sich nur vorhersagen.</translation>
    </message>
    <message>
        <source>The predicted range is wider, since no server was measured with such GPUs and such weights.</source>
        <translation>Die vorhergesagte Spanne ist breiter, da kein Server mit solchen GPUs und solchen Gewichten gemessen wurde.</translation>
    </message>
    <message>
        <source>The products in the trace&apos;s layers have {} MACs, and those in the model&apos;s have {}.</source>
        <translation>Die Produkte in den Schichten des Trace haben {} MACs, die des Modells {}.</translation>
    </message>
    <message>
        <source>The profile has only the times that {} took to launch its nodes, and none of the GPU&apos;s.</source>
        <translation>Das Profil hat nur die Zeiten, die {0} zum Starten seiner Knoten brauchte, und keine der GPU.</translation>
    </message>
    <message>
        <source>The profile holds no run of a model.</source>
        <translation>Das Profil enthält keinen Lauf eines Modells.</translation>
    </message>
    <message>
        <source>The profiler dropped the GPU&apos;s records of {} of {} runs, so the times per node would be too low.</source>
        <translation>Der Profiler hat die GPU-Einträge von {0} der {1} Läufe verworfen; die Zeiten pro Knoten wären zu niedrig.</translation>
    </message>
    <message>
        <source>The profiler dropped {} records, so the times per node would be too low.</source>
        <translation>Der Profiler hat {0} Einträge verworfen; die Zeiten pro Knoten wären zu niedrig.</translation>
    </message>
    <message>
        <source>The profiler lengthens these gaps.</source>
        <translation>Der Profiler verlängert diese Lücken.</translation>
    </message>
    <message>
        <source>The program calls {}, which cannot run without Python.</source>
        <translation>Das Programm ruft {0} auf, was ohne Python nicht läuft.</translation>
    </message>
    <message>
        <source>The program inside is damaged, or in a layout that is not known ({}).</source>
        <translation>Das enthaltene Programm ist beschädigt oder hat einen unbekannten Aufbau ({0}).</translation>
    </message>
    <message>
        <source>The recording of the module is damaged ({}).</source>
        <translation>Die Aufzeichnung des Moduls ist beschädigt ({0}).</translation>
    </message>
    <message>
        <source>The records cannot be written to {}.</source>
        <translation>Die Aufzeichnungen lassen sich nicht nach {0} schreiben.</translation>
    </message>
    <message>
        <source>The replayed graph has no modules, so its layers were inferred from the order of its kernels.</source>
        <translation>Der abgespielte Graph hat keine Module, daher wurden seine Schichten aus der Reihenfolge der Kernel erschlossen.</translation>
    </message>
    <message>
        <source>The request names no worker.</source>
        <translation>Die Anfrage nennt keinen Worker.</translation>
    </message>
    <message>
        <source>The routed experts are counted as {}, with their scales. All else has 16 bits, as in published mixtures.</source>
        <translation>Die gerouteten Experten werden als {0} gezählt, mit ihren Skalen. Alles andere hat 16 Bit, wie in veröffentlichten Expertenmodellen.</translation>
    </message>
    <message>
        <source>The runs are noisy: nine in ten took between {} and {}.</source>
        <translation>Die Läufe streuen stark: Neun von zehn dauerten zwischen {0} und {1}.</translation>
    </message>
    <message>
        <source>The same</source>
        <translation>Gleich</translation>
    </message>
    <message>
        <source>The samples of the module&apos;s results are incomplete.</source>
        <translation>Die Stichproben der Ergebnisse des Moduls sind unvollständig.</translation>
    </message>
    <message>
        <source>The shape of input &apos;{}&apos; is not known.</source>
        <translation>Der Shape der Eingabe &apos;{0}&apos; ist unbekannt.</translation>
    </message>
    <message>
        <source>The signatures in {}</source>
        <translation>Die Signaturen in {}</translation>
    </message>
    <message>
        <source>The step fits with {}.</source>
        <translation>Der Schritt passt mit: {0}.</translation>
    </message>
    <message>
        <source>The step may fit with {}.</source>
        <translation>Der Schritt passt vielleicht mit: {0}.</translation>
    </message>
    <message>
        <source>The step needs more memory than can be counted.</source>
        <translation>Der Schritt braucht mehr Speicher, als sich zählen lässt.</translation>
    </message>
    <message>
        <source>The step&apos;s memory is known only at its own precision.</source>
        <translation>Der Speicher des Schritts ist nur bei seiner eigenen Genauigkeit bekannt.</translation>
    </message>
    <message>
        <source>The steps differ in their operators or shapes. The counts are those of step {}, and the times are medians over all.</source>
        <translation>Die Schritte unterscheiden sich in Operatoren oder Formen. Die Zählungen sind die von Schritt {0}, die Zeiten Mediane über alle.</translation>
    </message>
    <message>
        <source>The steps in which a replayed graph has no kernels are left out.</source>
        <translation>Schritte, in denen ein abgespielter Graph keine Kernel hat, werden ausgelassen.</translation>
    </message>
    <message>
        <source>The temporary folder {} is full.</source>
        <translation>Der temporäre Ordner {0} ist voll.</translation>
    </message>
    <message>
        <source>The times are one GPU&apos;s, without the exchange of weights and gradients.</source>
        <translation>Die Zeiten gelten für eine GPU, ohne den Austausch von Gewichten und Gradienten.</translation>
    </message>
    <message>
        <source>The times are predicted for PyTorch&apos;s eager mode. Nothing was measured.</source>
        <translation>Die Zeiten sind für den Eager-Modus von PyTorch vorhergesagt. Nichts wurde gemessen.</translation>
    </message>
    <message>
        <source>The times are predicted for a server such as vLLM, with fused kernels in a CUDA graph. Nothing was measured.</source>
        <translation>Die Zeiten sind für einen Server wie vLLM vorhergesagt, mit fusionierten Kerneln in einem CUDA-Graphen. Nichts wurde gemessen.</translation>
    </message>
    <message>
        <source>The times include the profiler&apos;s overhead ({}).</source>
        <translation>Die Zeiten enthalten den Mehraufwand des Profilers ({}).</translation>
    </message>
    <message>
        <source>The trace has more than the limit of {} events.</source>
        <translation>Der Trace hat mehr als die Grenze von {0} Ereignissen.</translation>
    </message>
    <message>
        <source>The trace has more than the limit of {} processes.</source>
        <translation>Der Trace hat mehr als die Obergrenze von {0} Prozessen.</translation>
    </message>
    <message>
        <source>The trace has no modules.</source>
        <translation>Der Trace hat keine Module.</translation>
    </message>
    <message>
        <source>The trace has no rank {}.</source>
        <translation>Der Trace hat keinen Rang {0}.</translation>
    </message>
    <message>
        <source>The trace has no shapes, so its kernels were laid on the layers by their names and order. Nothing confirms the model&apos;s widths, the batch or the context.</source>
        <translation>Der Trace hat keine Formen, daher wurden seine Kernel nach Name und Reihenfolge den Schichten zugeordnet. Nichts bestätigt die Breiten des Modells, den Batch oder den Kontext.</translation>
    </message>
    <message>
        <source>The trace has no shapes, so the counts are unknown.</source>
        <translation>Der Trace hat keine Formen, daher sind die Zählungen unbekannt.</translation>
    </message>
    <message>
        <source>The trace has no step {}.</source>
        <translation>Der Trace hat keinen Schritt {0}.</translation>
    </message>
    <message>
        <source>The trace is cut off before its first operator or kernel.</source>
        <translation>Der Trace ist vor seinem ersten Operator oder Kernel abgeschnitten.</translation>
    </message>
    <message>
        <source>The trace is larger than the limit of {}.</source>
        <translation>Der Trace ist größer als die Grenze von {0}.</translation>
    </message>
    <message>
        <source>The trace is of another model.</source>
        <translation>Der Trace gehört zu einem anderen Modell.</translation>
    </message>
    <message>
        <source>The trace is of one GPU among several, and the counts are the whole model&apos;s, so there is no roofline. The exchanges are in their blocks&apos; times.</source>
        <translation>Der Trace stammt von einer von mehreren GPUs, die Zählungen gelten aber für das ganze Modell; daher gibt es keine Roofline. Der Datenaustausch steckt in den Zeiten seiner Blöcke.</translation>
    </message>
    <message>
        <source>The trace lacks some events.</source>
        <translation>Dem Trace fehlen einige Ereignisse.</translation>
    </message>
    <message>
        <source>The trace lacks strides and other plain arguments, so some counts are unknown.</source>
        <translation>Dem Trace fehlen Strides und andere einfache Argumente, daher sind manche Zählungen unbekannt.</translation>
    </message>
    <message>
        <source>The trace replays no CUDA graph, so a capture does not apply.</source>
        <translation>Der Trace spielt keinen CUDA-Graphen ab, daher passt keine Aufzeichnung dazu.</translation>
    </message>
    <message>
        <source>The trace runs a mixture of experts, and the model has none.</source>
        <translation>Der Trace führt Experten aus, das Modell hat keine.</translation>
    </message>
    <message>
        <source>The trace runs {} attention layers, and the model has {}.</source>
        <translation>Der Trace führt {} Attention-Schichten aus, das Modell hat {}.</translation>
    </message>
    <message>
        <source>The trace&apos;s kernels could not be divided into attention and MLP blocks.</source>
        <translation>Die Kernel des Trace ließen sich nicht in Attention- und MLP-Blöcke teilen.</translation>
    </message>
    <message>
        <source>The trace&apos;s shapes confirm the model&apos;s widths and the number of tokens, but not the length of the context.</source>
        <translation>Die Formen im Trace bestätigen die Breiten des Modells und die Zahl der Token, aber nicht die Länge des Kontexts.</translation>
    </message>
    <message>
        <source>The two have the same FLOPs and params.</source>
        <translation>Beide haben gleich viele FLOPs und Parameter.</translation>
    </message>
    <message>
        <source>The two models cannot take the same input: A has {}, and B has {}.</source>
        <translation>Die beiden Modelle können nicht dieselbe Eingabe annehmen: A hat {0}, B hat {1}.</translation>
    </message>
    <message>
        <source>The two were timed with different settings: {}.</source>
        <translation>Die beiden wurden mit verschiedenen Einstellungen gemessen: {0}.</translation>
    </message>
    <message>
        <source>The warm-up alone made more than the {} calls that ONNX Runtime records.</source>
        <translation>Schon das Warm-up brauchte mehr als die {0} Aufrufe, die ONNX Runtime aufzeichnet.</translation>
    </message>
    <message>
        <source>The waterfall needs timings of both models.</source>
        <translation>Der Wasserfall braucht Zeiten beider Modelle.</translation>
    </message>
    <message>
        <source>The weight&apos;s stored values or scales do not fit its shape.</source>
        <translation>Die gespeicherten Werte oder Skalen des Gewichts passen nicht zu seiner Form.</translation>
    </message>
    <message>
        <source>The weights are counted as {}, but the precision converts them: times and memory are for {}.</source>
        <translation>Die Gewichte werden als {} gezählt, aber die Genauigkeit wandelt sie um: Zeiten und Speicher gelten für {}.</translation>
    </message>
    <message>
        <source>The weights of its encoders are not counted.</source>
        <translation>Die Gewichte seiner Encoder sind nicht gezählt.</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;{}&apos; is incomplete.</source>
        <translation>Die Gewichtsdatei &apos;{0}&apos; ist unvollständig.</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;{}&apos; is missing.</source>
        <translation>Die Gewichtsdatei &apos;{0}&apos; fehlt.</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;{}&apos; lies outside the model&apos;s folder, so it is not read.</source>
        <translation>Die Gewichtsdatei &apos;{0}&apos; liegt außerhalb des Modellordners und wird daher nicht gelesen.</translation>
    </message>
    <message>
        <source>The worker cannot make the folder {} for the model: {}.</source>
        <translation>Der Worker kann den Ordner {0} für das Modell nicht anlegen: {1}.</translation>
    </message>
    <message>
        <source>The worker cannot store the model in {}: {}.</source>
        <translation>Der Worker kann das Modell nicht in {0} ablegen: {1}.</translation>
    </message>
    <message>
        <source>The {} has no TF32, so fp32 is predicted.</source>
        <translation>Die {0} hat kein TF32, daher wird fp32 vorhergesagt.</translation>
    </message>
    <message>
        <source>The {} node &apos;{}&apos; cannot take {}: {}.</source>
        <translation>Der {0}-Knoten &apos;{1}&apos; kann {2} nicht verarbeiten: {3}.</translation>
    </message>
    <message>
        <source>The {} node cannot take {}: {}.</source>
        <translation>Der {0}-Knoten kann {1} nicht verarbeiten: {2}.</translation>
    </message>
    <message>
        <source>The {} worker gave the wrong kind of answer.</source>
        <translation>Der Worker {0} hat eine falsche Art von Antwort gegeben.</translation>
    </message>
    <message>
        <source>There are too few steps for a confidence interval, so a difference of up to {} is taken as noise.</source>
        <translation>Es gibt zu wenige Schritte für ein Konfidenzintervall, daher gilt ein Unterschied bis {0} als Rauschen.</translation>
    </message>
    <message>
        <source>There is no GPU &apos;{}&apos;.</source>
        <translation>Es gibt keine GPU „{0}“.</translation>
    </message>
    <message>
        <source>There is no cuda:{}: the machine has {}, numbered from 0.</source>
        <translation>cuda:{0} gibt es nicht: Der Rechner hat {1}, ab 0 gezählt.</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>Diese Datei oder diesen Ordner gibt es nicht.</translation>
    </message>
    <message>
        <source>These add up to {}, and include the profiler&apos;s overhead.</source>
        <translation>Zusammen sind das {}, samt dem Mehraufwand des Profilers.</translation>
    </message>
    <message>
        <source>These add up to {}, or {} without the profiler&apos;s overhead.</source>
        <translation>Zusammen sind das {}, ohne den Mehraufwand des Profilers {}.</translation>
    </message>
    <message>
        <source>These add up to {}.</source>
        <translation>Zusammen sind das {}.</translation>
    </message>
    <message>
        <source>These nodes were counted, but could not be found in the timed runs, and have no time: {}.</source>
        <translation>Diese Knoten wurden gezählt, aber in den gemessenen Läufen nicht gefunden, und haben keine Zeit: {0}.</translation>
    </message>
    <message>
        <source>These rows have no column &apos;{}&apos; to sort by.</source>
        <translation>Diese Zeilen haben keine Spalte „{0}“ zum Sortieren.</translation>
    </message>
    <message>
        <source>These runs cannot tell which is faster: the difference is within noise.</source>
        <translation>Diese Läufe zeigen nicht, welches schneller ist: Der Unterschied liegt im Rauschen.</translation>
    </message>
    <message>
        <source>This GGUF file has no usable value for {}.{}.</source>
        <translation>Diese GGUF-Datei hat keinen brauchbaren Wert für {0}.{1}.</translation>
    </message>
    <message>
        <source>This GGUF file has version {}. Versions 2 and 3 can be read, if little-endian.</source>
        <translation>Diese GGUF-Datei hat Version {0}. Lesbar sind die Versionen 2 und 3 in Little-Endian.</translation>
    </message>
    <message>
        <source>This GGUF file holds an adapter or an encoder of images.</source>
        <translation>Diese GGUF-Datei enthält einen Adapter oder einen Bild-Encoder.</translation>
    </message>
    <message>
        <source>This GGUF file lists no tensors. Weights are counted as float16, and are tied as is usual in the family.</source>
        <translation>Diese GGUF-Datei nennt keine Tensoren. Gewichte werden als float16 gezählt und so geteilt, wie es in der Familie üblich ist.</translation>
    </message>
    <message>
        <source>This GGUF file names no architecture.</source>
        <translation>Diese GGUF-Datei nennt keine Architektur.</translation>
    </message>
    <message>
        <source>This GGUF file&apos;s header is incomplete or damaged ({}).</source>
        <translation>Der Kopf dieser GGUF-Datei ist unvollständig oder beschädigt ({0}).</translation>
    </message>
    <message>
        <source>This analysis is in format {}, from a newer LayerHeat; this one reads up to format {}.</source>
        <translation>Diese Analyse hat Format {0} und stammt aus einem neueren LayerHeat; dieses liest bis Format {1}.</translation>
    </message>
    <message>
        <source>This chart needs a sweep.</source>
        <translation>Dieses Diagramm braucht eine Messreihe.</translation>
    </message>
    <message>
        <source>This chart needs timings, and the model has not been profiled.</source>
        <translation>Dieses Diagramm braucht Zeiten, und das Modell wurde nicht gemessen.</translation>
    </message>
    <message>
        <source>This comparison is in format {}, from a newer LayerHeat; this one reads up to format {}.</source>
        <translation>Dieser Vergleich hat das Format {0} eines neueren LayerHeat; dieses liest bis Format {1}.</translation>
    </message>
    <message>
        <source>This comparison was saved with other tolerances.</source>
        <translation>Dieser Vergleich wurde mit anderen Toleranzen gespeichert.</translation>
    </message>
    <message>
        <source>This comparison was saved without outputs.</source>
        <translation>Dieser Vergleich wurde ohne Ausgaben gespeichert.</translation>
    </message>
    <message>
        <source>This comparison was saved without timings.</source>
        <translation>Dieser Vergleich wurde ohne Zeiten gespeichert.</translation>
    </message>
    <message>
        <source>This configuration has no model_type, so it names no model.</source>
        <translation>Diese Konfiguration hat keinen model_type und nennt also kein Modell.</translation>
    </message>
    <message>
        <source>This configuration is larger than the limit of {}.</source>
        <translation>Diese Konfiguration ist größer als die Grenze von {0}.</translation>
    </message>
    <message>
        <source>This folder has several models: {}.</source>
        <translation>Dieser Ordner hat mehrere Modelle: {0}.</translation>
    </message>
    <message>
        <source>This folder holds an adapter, and not its model.</source>
        <translation>Dieser Ordner enthält einen Adapter, aber nicht dessen Modell.</translation>
    </message>
    <message>
        <source>This is a finished analysis, which cannot be run.</source>
        <translation>Dies ist eine fertige Analyse, die sich nicht ausführen lässt.</translation>
    </message>
    <message>
        <source>This is a folder with no config.json and no GGUF file.</source>
        <translation>Dies ist ein Ordner ohne config.json und ohne GGUF-Datei.</translation>
    </message>
    <message>
        <source>This is a saved comparison of two models, where one model is needed.</source>
        <translation>Dies ist ein gespeicherter Vergleich zweier Modelle; hier wird ein einzelnes Modell gebraucht.</translation>
    </message>
    <message>
        <source>This is a trace, which cannot be run.</source>
        <translation>Dies ist ein Trace, der sich nicht ausführen lässt.</translation>
    </message>
    <message>
        <source>This is not an ONNX, TorchScript, .pt2 or GGUF model, nor a trace.</source>
        <translation>Dies ist kein ONNX-, TorchScript-, .pt2- oder GGUF-Modell und auch kein Trace.</translation>
    </message>
    <message>
        <source>This is not trtexec&apos;s layer file.</source>
        <translation>Dies ist nicht die Schichtendatei von trtexec.</translation>
    </message>
    <message>
        <source>This is trtexec&apos;s layer file, which holds no times.</source>
        <translation>Dies ist die Schichtendatei von trtexec, die keine Zeiten enthält.</translation>
    </message>
    <message>
        <source>This is {}.</source>
        <translation>Das ist {0}.</translation>
    </message>
    <message>
        <source>This model embeds or ranks texts, and does not predict the next token.</source>
        <translation>Dieses Modell bettet Texte ein oder bewertet sie; es sagt nicht das nächste Token vorher.</translation>
    </message>
    <message>
        <source>This model is multimodal. Only its text decoder is counted, but its memory includes the encoders&apos; {}.</source>
        <translation>Dieses Modell ist multimodal. Nur sein Textdecoder wird gezählt, doch sein Speicher enthält die {0} der Encoder.</translation>
    </message>
    <message>
        <source>This model is multimodal. Only its text decoder is counted, without the parts for images or sound.</source>
        <translation>Dieses Modell ist multimodal. Gezählt wird nur sein Text-Decoder, ohne die Teile für Bild oder Ton.</translation>
    </message>
    <message>
        <source>This pass ends at {} tokens, but the model has learned only {} positions.</source>
        <translation>Dieser Durchlauf endet bei {0} Token, das Modell hat aber nur {1} Positionen gelernt.</translation>
    </message>
    <message>
        <source>This repository has several revisions, and none is the main one: {}.</source>
        <translation>Dieses Repository hat mehrere Revisionen, und keine ist die Hauptrevision: {0}.</translation>
    </message>
    <message>
        <source>This saved analysis is incomplete or damaged ({}).</source>
        <translation>Diese gespeicherte Analyse ist unvollständig oder beschädigt ({0}).</translation>
    </message>
    <message>
        <source>This saved comparison is incomplete or damaged ({}).</source>
        <translation>Dieser gespeicherte Vergleich ist unvollständig oder beschädigt ({0}).</translation>
    </message>
    <message>
        <source>This saved tuning is incomplete or damaged ({}).</source>
        <translation>Diese gespeicherte Optimierung ist unvollständig oder beschädigt ({0}).</translation>
    </message>
    <message>
        <source>This trace captures a CUDA graph. Open a trace of its replay, and drop this file onto it.</source>
        <translation>Dieser Trace zeichnet einen CUDA-Graphen auf. Öffnen Sie einen Trace seiner Wiedergabe und ziehen Sie diese Datei darauf.</translation>
    </message>
    <message>
        <source>This trace is merged from several ranks, and does not tell which process an event belongs to.</source>
        <translation>Dieser Trace ist aus mehreren Rängen zusammengeführt und sagt nicht, zu welchem Prozess ein Ereignis gehört.</translation>
    </message>
    <message>
        <source>This tuning is from a newer LayerHeat.</source>
        <translation>Diese Optimierung stammt von einem neueren LayerHeat.</translation>
    </message>
    <message>
        <source>This {} was built without CUDA.</source>
        <translation>Dieses {0} wurde ohne CUDA gebaut.</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>Durchsatz</translation>
    </message>
    <message>
        <source>Time per token</source>
        <translation>Zeit je Token</translation>
    </message>
    <message>
        <source>Time split</source>
        <translation>Zeitaufteilung</translation>
    </message>
    <message>
        <source>To apply {}:</source>
        <translation>So wenden Sie {0} an:</translation>
    </message>
    <message>
        <source>To measure here, choose CPU under Device.</source>
        <translation>Um hier zu messen, wählen Sie unter „Gerät“ die CPU.</translation>
    </message>
    <message>
        <source>To see what fits:</source>
        <translation>Um zu sehen, was passt:</translation>
    </message>
    <message>
        <source>Too large</source>
        <translation>Zu groß</translation>
    </message>
    <message>
        <source>TorchScript has no named dimensions, so {} cannot be set.</source>
        <translation>TorchScript hat keine benannten Dimensionen; {0} lässt sich daher nicht setzen.</translation>
    </message>
    <message>
        <source>Try a lower precision under Weights.</source>
        <translation>Versuchen Sie unter Gewichte eine geringere Genauigkeit.</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>Versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>Two options give different values for {}.</source>
        <translation>Zwei Optionen geben verschiedene Werte für {0} an.</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Type a whole number, such as 8.</source>
        <translation>Geben Sie eine ganze Zahl ein, etwa 8.</translation>
    </message>
    <message>
        <source>Type it under Inputs, as in {}=1x3x224x224.</source>
        <translation>Tragen Sie ihn unter „Eingaben“ ein, etwa {0}=1x3x224x224.</translation>
    </message>
    <message>
        <source>Type one under Inputs, as in {}=1x3x224x224.</source>
        <translation>Tragen Sie unter „Eingaben“ einen ein, etwa {0}=1x3x224x224.</translation>
    </message>
    <message>
        <source>Type whole shapes under Inputs.</source>
        <translation>Tragen Sie vollständige Shapes unter „Eingaben“ ein.</translation>
    </message>
    <message>
        <source>Type {} under Inputs (a shape is written 1x3x224x224).</source>
        <translation>Tragen Sie unter „Eingaben“ {0} ein (ein Shape wird 1x3x224x224 geschrieben).</translation>
    </message>
    <message>
        <source>Type {}=… under Inputs.</source>
        <translation>Tragen Sie es unter „Eingaben“ als {0}=… ein.</translation>
    </message>
    <message>
        <source>Unknown cause</source>
        <translation>Unbekannte Ursache</translation>
    </message>
    <message>
        <source>Use a shorter or smaller input, or a larger GPU.</source>
        <translation>Nehmen Sie eine kürzere oder kleinere Eingabe, oder eine größere GPU.</translation>
    </message>
    <message>
        <source>Use one of: {}.</source>
        <translation>Verwenden Sie eine von diesen: {0}.</translation>
    </message>
    <message>
        <source>Use the same release of LayerHeat on both machines.</source>
        <translation>Verwenden Sie auf beiden Rechnern dieselbe Version von LayerHeat.</translation>
    </message>
    <message>
        <source>Users that fit on {} at this length: {}.</source>
        <translation>Nutzer, die bei dieser Länge auf {0} davon passen: {1}.</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Values of the type {} cannot be read.</source>
        <translation>Werte des Typs {} lassen sich nicht lesen.</translation>
    </message>
    <message>
        <source>Variant</source>
        <translation>Variante</translation>
    </message>
    <message>
        <source>Variants that were not measured: {}.</source>
        <translation>Nicht gemessene Varianten: {0}.</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Warm up before measuring. If it compiles again and again, pass dynamic=True.</source>
        <translation>Wärmen Sie vor dem Messen auf. Wird immer wieder kompiliert, übergeben Sie dynamic=True.</translation>
    </message>
    <message>
        <source>Warm up, keep the sizes the same from step to step, and avoid empty_cache().</source>
        <translation>Wärmen Sie auf, halten Sie die Größen von Schritt zu Schritt gleich, und vermeiden Sie empty_cache().</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>What this family keeps for the backward pass depends on the installed kernels, so the memory is a lower bound.</source>
        <translation>Was diese Familie für den Rückwärtsdurchlauf behält, hängt von den installierten Kerneln ab; der Speicher ist daher eine Untergrenze.</translation>
    </message>
    <message>
        <source>Where the model does not fit one GPU, it is predicted on as many as it needs.</source>
        <translation>Passt das Modell nicht auf eine GPU, wird es auf so vielen vorhergesagt, wie es braucht.</translation>
    </message>
    <message>
        <source>Where: {}.</source>
        <translation>Ort: {0}.</translation>
    </message>
    <message>
        <source>Whether it fits the {} of the {} is unknown.</source>
        <translation>Ob es in die {0} der {1} passt, ist unbekannt.</translation>
    </message>
    <message>
        <source>Which is faster is unknown, since CUPTI from an earlier profile may have slowed the launches of the slower one. Profile each in a new process.</source>
        <translation>Welches schneller ist, ist unbekannt, da CUPTI aus einem früheren Profil die Starts des langsameren gebremst haben kann. Messen Sie jedes in einem neuen Prozess.</translation>
    </message>
    <message>
        <source>Which is faster is unknown, since a prediction leaves out work of unknown cost.</source>
        <translation>Welches schneller ist, ist unbekannt, weil eine Vorhersage Arbeit mit unbekannten Kosten auslässt.</translation>
    </message>
    <message>
        <source>Which is faster is unknown, since the machine was busy during a profile.</source>
        <translation>Welches schneller ist, ist unbekannt, da der Rechner während einer Messung ausgelastet war.</translation>
    </message>
    <message>
        <source>Work that was launched before the recording began is left out: {}.</source>
        <translation>Arbeit, die vor Beginn der Aufzeichnung gestartet wurde, ist ausgelassen: {0}.</translation>
    </message>
    <message>
        <source>Write it as &apos;srun --gpus=1&apos;.</source>
        <translation>Schreiben Sie ihn wie &apos;srun --gpus=1&apos;.</translation>
    </message>
    <message>
        <source>Write it as .svg, or close some modules.</source>
        <translation>Speichern Sie es als .svg oder klappen Sie einige Module zu.</translation>
    </message>
    <message>
        <source>Write it as box, user@box or ssh://user@box:2222, and put other options in your ssh configuration.</source>
        <translation>Schreiben Sie ihn als box, user@box oder ssh://user@box:2222; weitere Optionen gehören in Ihre ssh-Konfiguration.</translation>
    </message>
    <message>
        <source>Write it as {}=8.</source>
        <translation>Schreiben Sie etwa {0}=8.</translation>
    </message>
    <message>
        <source>Write one with File &gt; Save Analysis.</source>
        <translation>Schreiben Sie eine mit Datei &gt; Analyse speichern.</translation>
    </message>
    <message>
        <source>Write the sizes as {}=1,8,32.</source>
        <translation>Schreiben Sie die Größen als {0}=1,8,32.</translation>
    </message>
    <message>
        <source>Written by</source>
        <translation>Geschrieben von</translation>
    </message>
    <message>
        <source>Zeros</source>
        <translation>Nullen</translation>
    </message>
    <message>
        <source>a TensorFlow Lite model</source>
        <translation>ein TensorFlow-Lite-Modell</translation>
    </message>
    <message>
        <source>a divisor of the width, {}</source>
        <translation>ein Teiler der Breite {0}</translation>
    </message>
    <message>
        <source>a divisor of the {} heads</source>
        <translation>ein Teiler der {0} Köpfe</translation>
    </message>
    <message>
        <source>a fused optimizer</source>
        <translation>fusionierter Optimierer</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>eine Liste</translation>
    </message>
    <message>
        <source>a list is longer than the limit of {}</source>
        <translation>eine Liste ist länger als die Grenze von {0}</translation>
    </message>
    <message>
        <source>a list of 1 to {} layers</source>
        <translation>eine Liste von 1 bis {0} Schichten</translation>
    </message>
    <message>
        <source>a list with an entry for each of {} layers</source>
        <translation>eine Liste mit einem Eintrag für jede der {0} Schichten</translation>
    </message>
    <message>
        <source>a prompt of length {}</source>
        <translation>ein Prompt der Länge {0}</translation>
    </message>
    <message>
        <source>a setting has the unknown type {}</source>
        <translation>eine Einstellung hat den unbekannten Typ {0}</translation>
    </message>
    <message>
        <source>a trace that LayerHeat exported for Perfetto</source>
        <translation>ein Trace, den LayerHeat für Perfetto exportiert hat</translation>
    </message>
    <message>
        <source>a training step on {} tokens, at a batch of {}</source>
        <translation>ein Trainingsschritt mit {0} Token, bei einem Batch von {1}</translation>
    </message>
    <message>
        <source>a value is of the wrong type</source>
        <translation>ein Wert hat den falschen Typ</translation>
    </message>
    <message>
        <source>a whole number from {} to the limit of {}</source>
        <translation>eine ganze Zahl von {0} bis zur Grenze von {1}</translation>
    </message>
    <message>
        <source>a window of {}</source>
        <translation>ein Fenster von {0}</translation>
    </message>
    <message>
        <source>a zip archive, but not a TorchScript or .pt2 model</source>
        <translation>ein ZIP-Archiv, aber kein TorchScript- oder .pt2-Modell</translation>
    </message>
    <message>
        <source>activations</source>
        <translation>Aktivierungen</translation>
    </message>
    <message>
        <source>adaptive average pool</source>
        <translation>adaptives Average-Pooling</translation>
    </message>
    <message>
        <source>after a kernel&apos;s launch, until it starts</source>
        <translation>vom Aufruf eines Kernels bis zu seinem Beginn</translation>
    </message>
    <message>
        <source>after {}, for a prompt of {}</source>
        <translation>nach {0}, bei einem Prompt von {1}</translation>
    </message>
    <message>
        <source>all-reduce</source>
        <translation>All-Reduce</translation>
    </message>
    <message>
        <source>all-reduce over PCIe</source>
        <translation>All-Reduce über PCIe</translation>
    </message>
    <message>
        <source>and {} more terms</source>
        <translation>und {0} weitere Terme</translation>
    </message>
    <message>
        <source>at least {}</source>
        <translation>mindestens {0}</translation>
    </message>
    <message>
        <source>at most {}</source>
        <translation>höchstens {0}</translation>
    </message>
    <message>
        <source>at most {} tokens</source>
        <translation>höchstens {0} Token</translation>
    </message>
    <message>
        <source>at {}</source>
        <translation>bei {0}</translation>
    </message>
    <message>
        <source>attention</source>
        <translation>Attention</translation>
    </message>
    <message>
        <source>attention over a cache in 8 bits</source>
        <translation>Attention über einen Cache mit 8 Bit</translation>
    </message>
    <message>
        <source>attention over the cache</source>
        <translation>Attention über den Cache</translation>
    </message>
    <message>
        <source>attention scores</source>
        <translation>Attention-Scores</translation>
    </message>
    <message>
        <source>attention values</source>
        <translation>Attention-Values</translation>
    </message>
    <message>
        <source>attention with a mask</source>
        <translation>Attention mit Maske</translation>
    </message>
    <message>
        <source>average pool</source>
        <translation>Average-Pooling</translation>
    </message>
    <message>
        <source>batch norm</source>
        <translation>Batch-Norm</translation>
    </message>
    <message>
        <source>before {}</source>
        <translation>vor {0}</translation>
    </message>
    <message>
        <source>bias</source>
        <translation>Bias</translation>
    </message>
    <message>
        <source>by the first change below</source>
        <translation>durch die erste Änderung unten</translation>
    </message>
    <message>
        <source>by two of the changes below</source>
        <translation>durch zwei der Änderungen unten</translation>
    </message>
    <message>
        <source>cast</source>
        <translation>Typumwandlung</translation>
    </message>
    <message>
        <source>causal</source>
        <translation>kausal</translation>
    </message>
    <message>
        <source>change of layout</source>
        <translation>Layoutwechsel</translation>
    </message>
    <message>
        <source>channels</source>
        <translation>Kanäle</translation>
    </message>
    <message>
        <source>channels first → channels last</source>
        <translation>Kanäle zuerst → Kanäle zuletzt</translation>
    </message>
    <message>
        <source>channels last</source>
        <translation>Kanäle zuletzt</translation>
    </message>
    <message>
        <source>channels last → channels first</source>
        <translation>Kanäle zuletzt → Kanäle zuerst</translation>
    </message>
    <message>
        <source>checkpointed layers</source>
        <translation>Schichten mit Checkpointing</translation>
    </message>
    <message>
        <source>comparisons</source>
        <translation>Vergleiche</translation>
    </message>
    <message>
        <source>concatenation</source>
        <translation>Verkettung</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>Faltung</translation>
    </message>
    <message>
        <source>cuDNN benchmark</source>
        <translation>cuDNN-Benchmark</translation>
    </message>
    <message>
        <source>cuDNN&apos;s benchmark mode changes nothing on the CPU.</source>
        <translation>Der Benchmark-Modus von cuDNN ändert auf der CPU nichts.</translation>
    </message>
    <message>
        <source>decoding, at a batch of {}, with prompts of {} tokens and answers of {}</source>
        <translation>Dekodieren, bei einem Batch von {0}, mit Prompts von {1} Token und Antworten von {2}</translation>
    </message>
    <message>
        <source>depthwise convolution</source>
        <translation>kanalweise Faltung</translation>
    </message>
    <message>
        <source>depthwise convolution, channels last</source>
        <translation>kanalweise Faltung, Kanäle zuletzt</translation>
    </message>
    <message>
        <source>deterministic</source>
        <translation>deterministisch</translation>
    </message>
    <message>
        <source>diverges at {}</source>
        <translation>weicht ab {} ab</translation>
    </message>
    <message>
        <source>driver {}</source>
        <translation>Treiber {0}</translation>
    </message>
    <message>
        <source>elements</source>
        <translation>Elemente</translation>
    </message>
    <message>
        <source>elementwise</source>
        <translation>elementweise</translation>
    </message>
    <message>
        <source>elementwise, with broadcasts or strides</source>
        <translation>elementweise, mit Broadcasts oder Strides</translation>
    </message>
    <message>
        <source>experts</source>
        <translation>Experten</translation>
    </message>
    <message>
        <source>experts in 4 bits</source>
        <translation>Experten mit 4 Bit</translation>
    </message>
    <message>
        <source>experts in 8 bits</source>
        <translation>Experten mit 8 Bit</translation>
    </message>
    <message>
        <source>experts with packed weights</source>
        <translation>Experten mit gepackten Gewichten</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>schneller</translation>
    </message>
    <message>
        <source>features</source>
        <translation>Merkmale</translation>
    </message>
    <message>
        <source>for one prompt of {}</source>
        <translation>für einen Prompt von {0}</translation>
    </message>
    <message>
        <source>for one user</source>
        <translation>für einen Nutzer</translation>
    </message>
    <message>
        <source>for {} users, and {} for each</source>
        <translation>für {0} Nutzer, und {1} für jeden</translation>
    </message>
    <message>
        <source>from the GPU&apos;s data sheet</source>
        <translation>laut Datenblatt der GPU</translation>
    </message>
    <message>
        <source>frozen weights in 4 bits</source>
        <translation>eingefrorene Gewichte mit 4 Bit</translation>
    </message>
    <message>
        <source>fused by the runtime, and timed with</source>
        <translation>von der Runtime fusioniert und gemessen mit</translation>
    </message>
    <message>
        <source>fused elementwise kernel</source>
        <translation>fusionierter elementweiser Kernel</translation>
    </message>
    <message>
        <source>gates</source>
        <translation>Gates</translation>
    </message>
    <message>
        <source>gradients</source>
        <translation>Gradienten</translation>
    </message>
    <message>
        <source>group norm</source>
        <translation>Gruppennormierung</translation>
    </message>
    <message>
        <source>grouped convolution</source>
        <translation>gruppierte Faltung</translation>
    </message>
    <message>
        <source>has a quote that is not closed</source>
        <translation>hat ein nicht geschlossenes Anführungszeichen</translation>
    </message>
    <message>
        <source>held before the step</source>
        <translation>vor dem Schritt belegt</translation>
    </message>
    <message>
        <source>imported</source>
        <translation>importiert</translation>
    </message>
    <message>
        <source>imported from a run on {}</source>
        <translation>importiert aus einem Lauf auf {}</translation>
    </message>
    <message>
        <source>in the backward pass of {}</source>
        <translation>im Rückwärtsdurchlauf von {0}</translation>
    </message>
    <message>
        <source>in the forward pass of {}</source>
        <translation>im Vorwärtsdurchlauf von {0}</translation>
    </message>
    <message>
        <source>in the optimizer</source>
        <translation>im Optimierer</translation>
    </message>
    <message>
        <source>input channels</source>
        <translation>Eingangskanäle</translation>
    </message>
    <message>
        <source>interpolation</source>
        <translation>Interpolation</translation>
    </message>
    <message>
        <source>it compares a tensor that its models do not have</source>
        <translation>er vergleicht einen Tensor, den seine Modelle nicht haben</translation>
    </message>
    <message>
        <source>it compares outputs, and names none</source>
        <translation>er vergleicht Ausgaben, nennt aber keine</translation>
    </message>
    <message>
        <source>it does not fit {}</source>
        <translation>es passt nicht auf {0}</translation>
    </message>
    <message>
        <source>it expects {} {}, not {}</source>
        <translation>er erwartet {0} {1}, nicht {2}</translation>
    </message>
    <message>
        <source>it has no axis {} in a tensor of rank {}</source>
        <translation>ein Tensor vom Rang {1} hat keine Achse {0}</translation>
    </message>
    <message>
        <source>it is cut off, or is not JSON</source>
        <translation>sie ist abgeschnitten oder kein JSON</translation>
    </message>
    <message>
        <source>it lacks its input &apos;{}&apos;</source>
        <translation>ihm fehlt die Eingabe &apos;{0}&apos;</translation>
    </message>
    <message>
        <source>it lacks the key &apos;{}&apos;</source>
        <translation>ihr fehlt der Schlüssel „{0}“</translation>
    </message>
    <message>
        <source>it nests deeper than the limit of {} levels</source>
        <translation>sie ist tiefer als die erlaubten {0} Ebenen verschachtelt</translation>
    </message>
    <message>
        <source>its value</source>
        <translation>ihr Wert</translation>
    </message>
    <message>
        <source>its {} must be positive</source>
        <translation>{0} muss positiv sein</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>latent attention</source>
        <translation>latente Attention</translation>
    </message>
    <message>
        <source>layers told by kernel order</source>
        <translation>Schichten nach Kernel-Folge</translation>
    </message>
    <message>
        <source>layout conversions</source>
        <translation>Layout-Umwandlungen</translation>
    </message>
    <message>
        <source>libonnx has no schema for this operator of {}.</source>
        <translation>libonnx hat kein Schema für diesen Operator aus {}.</translation>
    </message>
    <message>
        <source>libonnx has no schema for this operator.</source>
        <translation>libonnx hat kein Schema für diesen Operator.</translation>
    </message>
    <message>
        <source>lm_head.weight is stored, but is tied to the embedding. It counts once.</source>
        <translation>lm_head.weight ist gespeichert, wird aber mit dem Embedding geteilt. Es zählt einmal.</translation>
    </message>
    <message>
        <source>look-up</source>
        <translation>Nachschlagen</translation>
    </message>
    <message>
        <source>lower bound</source>
        <translation>untere Schranke</translation>
    </message>
    <message>
        <source>made up: the file does not name this block</source>
        <translation>erfunden: Die Datei benennt diesen Block nicht</translation>
    </message>
    <message>
        <source>memory at the peak</source>
        <translation>Speicher an der Spitze</translation>
    </message>
    <message>
        <source>moving tokens to their experts</source>
        <translation>Token zu ihren Experten bringen</translation>
    </message>
    <message>
        <source>needs {} of {} on each</source>
        <translation>braucht auf jeder {0} von {1}</translation>
    </message>
    <message>
        <source>no change of precision</source>
        <translation>keine Änderung der Genauigkeit</translation>
    </message>
    <message>
        <source>no result</source>
        <translation>kein Ergebnis</translation>
    </message>
    <message>
        <source>on one input</source>
        <translation>bei einer Eingabe</translation>
    </message>
    <message>
        <source>optimizer state</source>
        <translation>Optimiererzustand</translation>
    </message>
    <message>
        <source>other users&apos; prompts</source>
        <translation>Prompts anderer Nutzer</translation>
    </message>
    <message>
        <source>outputs differ</source>
        <translation>Ausgaben weichen ab</translation>
    </message>
    <message>
        <source>outside any recorded call</source>
        <translation>außerhalb aller aufgezeichneten Aufrufe</translation>
    </message>
    <message>
        <source>peak memory: {}</source>
        <translation>Spitzenspeicher: {}</translation>
    </message>
    <message>
        <source>predicted on {}</source>
        <translation>vorhergesagt auf {0}</translation>
    </message>
    <message>
        <source>product in 4 bits</source>
        <translation>Produkt mit 4 Bit</translation>
    </message>
    <message>
        <source>product in 8 bits</source>
        <translation>Produkt mit 8 Bit</translation>
    </message>
    <message>
        <source>quantizing the input</source>
        <translation>Quantisieren der Eingabe</translation>
    </message>
    <message>
        <source>reading and writing the heads</source>
        <translation>Lesen und Schreiben der Köpfe</translation>
    </message>
    <message>
        <source>sampling and scheduling</source>
        <translation>Sampling und Ablaufplanung</translation>
    </message>
    <message>
        <source>scan</source>
        <translation>Scan</translation>
    </message>
    <message>
        <source>selecting tokens</source>
        <translation>Auswählen der Token</translation>
    </message>
    <message>
        <source>signal-to-noise {}, cosine {}</source>
        <translation>Signal-Rausch-Abstand {}, Kosinus {}</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>langsamer</translation>
    </message>
    <message>
        <source>softmax over long rows</source>
        <translation>Softmax über lange Zeilen</translation>
    </message>
    <message>
        <source>temporaries</source>
        <translation>Zwischenwerte</translation>
    </message>
    <message>
        <source>the peak, {}</source>
        <translation>die Spitze, {0}</translation>
    </message>
    <message>
        <source>the two have not run on one input</source>
        <translation>die beiden liefen nicht mit derselben Eingabe</translation>
    </message>
    <message>
        <source>the whole model</source>
        <translation>das ganze Modell</translation>
    </message>
    <message>
        <source>updating the state</source>
        <translation>Aktualisieren des Zustands</translation>
    </message>
    <message>
        <source>users that then fit: {}</source>
        <translation>Nutzer, die dann passen: {0}</translation>
    </message>
    <message>
        <source>weight memory</source>
        <translation>Gewichtsspeicher</translation>
    </message>
    <message>
        <source>weights: {}; params: {}</source>
        <translation>Gewichte: {}; Parameter: {}</translation>
    </message>
    <message>
        <source>within noise</source>
        <translation>im Rauschen</translation>
    </message>
    <message>
        <source>{} (measured)</source>
        <translation>{0} (gemessen)</translation>
    </message>
    <message>
        <source>{} GPUs that share the weights</source>
        <translation>{0} GPUs, die sich die Gewichte teilen</translation>
    </message>
    <message>
        <source>{} and {}</source>
        <translation>{0} und {1}</translation>
    </message>
    <message>
        <source>{} as fast</source>
        <translation>{} so schnell</translation>
    </message>
    <message>
        <source>{} as slow</source>
        <translation>{} so langsam</translation>
    </message>
    <message>
        <source>{} at the peak, {}: {}</source>
        <translation>{0} an der Spitze, {1}: {2}</translation>
    </message>
    <message>
        <source>{} has no schema for this operator.</source>
        <translation>{} hat kein Schema für diesen Operator.</translation>
    </message>
    <message>
        <source>{} has no timings, or no outputs</source>
        <translation>{0} hat keine Zeiten oder keine Ausgaben</translation>
    </message>
    <message>
        <source>{} is faster than {} by {}, or {}.</source>
        <translation>{0} ist um {2} oder {3} schneller als {1}.</translation>
    </message>
    <message>
        <source>{} is slower than {} by {}, or {}.</source>
        <translation>{0} ist um {2} oder {3} langsamer als {1}.</translation>
    </message>
    <message>
        <source>{} is spent in code outside PyTorch&apos;s operators.</source>
        <translation>{0} vergehen in Code außerhalb der Operatoren von PyTorch.</translation>
    </message>
    <message>
        <source>{} is {} times as fast (measured, between {} and {}), and its outputs agree.</source>
        <translation>{0} ist {1}-mal so schnell (gemessen, zwischen {2} und {3}), und die Ausgaben stimmen überein.</translation>
    </message>
    <message>
        <source>{} larger</source>
        <translation>{} größer</translation>
    </message>
    <message>
        <source>{} less time</source>
        <translation>{} weniger Zeit</translation>
    </message>
    <message>
        <source>{} more time</source>
        <translation>{} mehr Zeit</translation>
    </message>
    <message>
        <source>{} on each GPU</source>
        <translation>{0} auf jeder GPU</translation>
    </message>
    <message>
        <source>{} passes at a batch of {}</source>
        <translation>{0} Durchläufe mit einem Batch von {1}</translation>
    </message>
    <message>
        <source>{} smaller</source>
        <translation>{} kleiner</translation>
    </message>
    <message>
        <source>{} to {}</source>
        <translation>{} bis {}</translation>
    </message>
    <message>
        <source>{}, at any length</source>
        <translation>{0}, bei jeder Länge</translation>
    </message>
    <message>
        <source>{}, on each of {}</source>
        <translation>{0}, auf jeder von {1}</translation>
    </message>
    <message>
        <source>{}, since opset {}</source>
        <translation>{}, seit Opset {}</translation>
    </message>
    <message>
        <source>{}, with {}</source>
        <translation>{}, mit {}</translation>
    </message>
    <message>
        <source>{}: weights {}, activations with inputs and constants {}</source>
        <translation>{}: Gewichte {}, Aktivierungen samt Eingaben und Konstanten {}</translation>
    </message>
    <message>
        <source>matmul with unaligned sizes</source>
        <translation>Matrixprodukt mit nicht ausgerichteten Größen</translation>
    </message>
    <message>
        <source>A product has the size {}, which is no multiple of 8, so it cannot use the fast tensor core kernels.</source>
        <translation>Ein Produkt hat die Größe {0}, die kein Vielfaches von 8 ist, und kann daher die schnellen Tensor-Core-Kernel nicht nutzen.</translation>
    </message>
    <message>
        <source>Assuming that the runtime folds constants, and fuses attention, norms, activations and quantized layers. Its kernels are predicted as PyTorch&apos;s.</source>
        <translation>Angenommen wird, dass die Laufzeit Konstanten faltet und Attention, Normen, Aktivierungen und quantisierte Schichten fusioniert. Ihre Kernel werden wie die von PyTorch vorhergesagt.</translation>
    </message>
    <message>
        <source>Attention writes up to {} of scores to memory and reads them again.</source>
        <translation>Die Attention schreibt bis zu {0} an Scores in den Speicher und liest sie wieder.</translation>
    </message>
    <message>
        <source>Between nodes</source>
        <translation>Zwischen Knoten</translation>
    </message>
    <message>
        <source>Call scaled_dot_product_attention. In transformers, set attn_implementation=&quot;sdpa&quot;.</source>
        <translation>Rufen Sie scaled_dot_product_attention auf. Setzen Sie in transformers attn_implementation=&quot;sdpa&quot;.</translation>
    </message>
    <message>
        <source>Casts and changes of layout take {}, and compute nothing.</source>
        <translation>Typ- und Layoutwechsel brauchen {0} und berechnen nichts.</translation>
    </message>
    <message>
        <source>Code between operators</source>
        <translation>Code zwischen Operatoren</translation>
    </message>
    <message>
        <source>Collectives take {}, while the GPU computes nothing.</source>
        <translation>Kollektive Operationen brauchen {0}, während die GPU nichts berechnet.</translation>
    </message>
    <message>
        <source>Compile the model with torch.compile, or use a larger batch.</source>
        <translation>Kompilieren Sie das Modell mit torch.compile, oder nutzen Sie einen größeren Batch.</translation>
    </message>
    <message>
        <source>Compiling</source>
        <translation>Kompilieren</translation>
    </message>
    <message>
        <source>Convolutions spend {} on changing their tensors to channels last and back.</source>
        <translation>Faltungen brauchen {0}, um ihre Tensoren auf „Kanäle zuletzt“ und zurück umzustellen.</translation>
    </message>
    <message>
        <source>Copies between the CPU and the GPU take {}, while the GPU computes nothing.</source>
        <translation>Kopien zwischen CPU und GPU brauchen {0}, während die GPU nichts berechnet.</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>Kosinus</translation>
    </message>
    <message>
        <source>Data loader</source>
        <translation>Datenlader</translation>
    </message>
    <message>
        <source>Each ONNX operator is predicted as one PyTorch kernel.</source>
        <translation>Jeder ONNX-Operator wird als ein PyTorch-Kernel vorhergesagt.</translation>
    </message>
    <message>
        <source>Eager mode does not split a layer over several GPUs.</source>
        <translation>Der Eager-Modus teilt eine Schicht nicht auf mehrere GPUs auf.</translation>
    </message>
    <message>
        <source>Export attention as one operator, with opset 23, or fuse it with ONNX Runtime&apos;s transformer optimizer.</source>
        <translation>Exportieren Sie die Attention mit Opset 23 als einen Operator, oder fusionieren Sie sie mit dem Transformer-Optimierer von ONNX Runtime.</translation>
    </message>
    <message>
        <source>GPT-2, Llama 1 to 4, Mistral, Mixtral, Qwen 2 to 3.5, Gemma 1 to 4, Phi-3, DeepSeek-V3 and V3.2, Kimi-K2, GLM-4.5 and 5, MiniMax-M2, Nemotron-H, LFM2 and gpt-oss</source>
        <translation>GPT-2, Llama 1 bis 4, Mistral, Mixtral, Qwen 2 bis 3.5, Gemma 1 bis 4, Phi-3, DeepSeek-V3 und V3.2, Kimi-K2, GLM-4.5 und 5, MiniMax-M2, Nemotron-H, LFM2 und gpt-oss</translation>
    </message>
    <message>
        <source>Give the DataLoader more workers, or prepare the data beforehand.</source>
        <translation>Geben Sie dem DataLoader mehr Worker, oder bereiten Sie die Daten vorab auf.</translation>
    </message>
    <message>
        <source>Give the DataLoader workers with num_workers, or make that code faster.</source>
        <translation>Geben Sie dem DataLoader mit num_workers Worker, oder beschleunigen Sie diesen Code.</translation>
    </message>
    <message>
        <source>Graph breaks cost about {} in Python and in lost fusion.</source>
        <translation>Graphunterbrechungen kosten etwa {0} in Python und durch entgangene Fusion.</translation>
    </message>
    <message>
        <source>Idle time</source>
        <translation>Leerlauf</translation>
    </message>
    <message>
        <source>It does not fit the {} of the {}, since a server needs {} for itself.</source>
        <translation>Es passt nicht in die {0} der {1}, da ein Server {2} für sich selbst braucht.</translation>
    </message>
    <message>
        <source>It does not fit.</source>
        <translation>Es passt nicht.</translation>
    </message>
    <message>
        <source>It needs {} of these GPUs.</source>
        <translation>Es braucht {0} dieser GPUs.</translation>
    </message>
    <message>
        <source>Its layers split over at most {} GPUs, and those are too few.</source>
        <translation>Seine Schichten lassen sich auf höchstens {0} GPUs aufteilen, und das sind zu wenige.</translation>
    </message>
    <message>
        <source>Keep one type and one layout from layer to layer, or let torch.compile fuse these steps.</source>
        <translation>Behalten Sie von Schicht zu Schicht einen Typ und ein Layout bei, oder lassen Sie torch.compile diese Schritte fusionieren.</translation>
    </message>
    <message>
        <source>Keep one type and one layout from layer to layer.</source>
        <translation>Behalten Sie von Schicht zu Schicht einen Typ und ein Layout bei.</translation>
    </message>
    <message>
        <source>Keep the model as it is: no variant is faster beyond noise.</source>
        <translation>Lassen Sie das Modell, wie es ist: Keine Variante ist über das Rauschen hinaus schneller.</translation>
    </message>
    <message>
        <source>Keep the model as it is: the faster variants change its outputs.</source>
        <translation>Lassen Sie das Modell, wie es ist: Die schnelleren Varianten ändern seine Ausgaben.</translation>
    </message>
    <message>
        <source>Keep the tensors on the GPU, or copy ahead from pinned memory on another stream.</source>
        <translation>Lassen Sie die Tensoren auf der GPU, oder kopieren Sie vorab aus gepinntem Speicher in einem anderen Stream.</translation>
    </message>
    <message>
        <source>Keep their tensors on the GPU.</source>
        <translation>Lassen Sie ihre Tensoren auf der GPU.</translation>
    </message>
    <message>
        <source>Keep values on the GPU: move .item(), .cpu() and branches on tensors out of the step, and copy with non_blocking=True.</source>
        <translation>Lassen Sie Werte auf der GPU: Nehmen Sie .item(), .cpu() und Verzweigungen auf Tensoren aus dem Schritt, und kopieren Sie mit non_blocking=True.</translation>
    </message>
    <message>
        <source>Launching operators</source>
        <translation>Starten von Operatoren</translation>
    </message>
    <message>
        <source>Layers are compared uncompiled, and with graph optimizations off. Only the final outputs show the effect of those.</source>
        <translation>Schichten werden unkompiliert und ohne Graphoptimierungen verglichen. Nur die Endausgaben zeigen deren Wirkung.</translation>
    </message>
    <message>
        <source>Make that code faster, or run it ahead in another thread or process.</source>
        <translation>Beschleunigen Sie diesen Code, oder führen Sie ihn vorab in einem anderen Thread oder Prozess aus.</translation>
    </message>
    <message>
        <source>Make the models return their scores, or their loss.</source>
        <translation>Lassen Sie die Modelle ihre Scores oder ihren Verlust zurückgeben.</translation>
    </message>
    <message>
        <source>Memory allocation</source>
        <translation>Speicheranforderung</translation>
    </message>
    <message>
        <source>Move that line out of the compiled code, or rewrite it. PyTorch&apos;s reason: {}</source>
        <translation>Nehmen Sie diese Zeile aus dem kompilierten Code, oder schreiben Sie sie um. Grund laut PyTorch: {0}</translation>
    </message>
    <message>
        <source>No variant could be measured.</source>
        <translation>Keine Variante konnte gemessen werden.</translation>
    </message>
    <message>
        <source>Not measured: the budget of time was used up.</source>
        <translation>Nicht gemessen: Das Zeitbudget war aufgebraucht.</translation>
    </message>
    <message>
        <source>Not measured: tuning was stopped.</source>
        <translation>Nicht gemessen: Die Optimierung wurde angehalten.</translation>
    </message>
    <message>
        <source>ONNX Runtime chooses the layout itself, so channels last does not apply.</source>
        <translation>ONNX Runtime wählt das Layout selbst, daher gilt „Kanäle zuletzt“ nicht.</translation>
    </message>
    <message>
        <source>max pool</source>
        <translation>Max-Pooling</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>gemessen</translation>
    </message>
    <message>
        <source>median of {} runs; p5 {}, p95 {}</source>
        <translation>Median aus {0} Läufen; p5 {1}, p95 {2}</translation>
    </message>
    <message>
        <source>median of {} steps; p5 {}, p95 {}</source>
        <translation>Median aus {0} Schritten; p5 {1}, p95 {2}</translation>
    </message>
    <message>
        <source>module {}</source>
        <translation>Modul {}</translation>
    </message>
    <message>
        <source>names no program</source>
        <translation>nennt kein Programm</translation>
    </message>
    <message>
        <source>no rule for this operator</source>
        <translation>keine Regel für diesen Operator</translation>
    </message>
    <message>
        <source>none</source>
        <translation>keine</translation>
    </message>
    <message>
        <source>none: the kind was told from a kernel&apos;s name</source>
        <translation>keine: Die Art wurde am Namen eines Kernels erkannt</translation>
    </message>
    <message>
        <source>norm</source>
        <translation>Normalisierung</translation>
    </message>
    <message>
        <source>not recorded</source>
        <translation>nicht aufgezeichnet</translation>
    </message>
    <message>
        <source>not run: the runtime removed it, or computed it in advance</source>
        <translation>nicht ausgeführt: von der Runtime entfernt oder vorab berechnet</translation>
    </message>
    <message>
        <source>on {}</source>
        <translation>auf {0}</translation>
    </message>
    <message>
        <source>one step of decoding, at a context of {}</source>
        <translation>ein Dekodierschritt bei einem Kontext von {0}</translation>
    </message>
    <message>
        <source>only {} has it</source>
        <translation>nur {0} hat sie</translation>
    </message>
    <message>
        <source>optimizations: {}</source>
        <translation>Optimierungen: {0}</translation>
    </message>
    <message>
        <source>out of date, measured for {}</source>
        <translation>veraltet, gemessen für {0}</translation>
    </message>
    <message>
        <source>output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>output {} → {}</source>
        <translation>Ausgabe {0} → {1}</translation>
    </message>
    <message>
        <source>params</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>partly matched</source>
        <translation>teilweise zugeordnet</translation>
    </message>
    <message>
        <source>peak activation memory {}</source>
        <translation>Spitzenspeicher der Aktivierungen {0}</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>vorhergesagt</translation>
    </message>
    <message>
        <source>product</source>
        <translation>Matrixprodukt</translation>
    </message>
    <message>
        <source>reads and writes {}</source>
        <translation>liest und schreibt {0}</translation>
    </message>
    <message>
        <source>reads {}, writes {}; {} FLOPs per byte</source>
        <translation>liest {0}, schreibt {1}; {2} FLOPs je Byte</translation>
    </message>
    <message>
        <source>recurrent cell</source>
        <translation>rekurrente Zelle</translation>
    </message>
    <message>
        <source>reduction</source>
        <translation>Reduktion</translation>
    </message>
    <message>
        <source>softmax</source>
        <translation>Softmax</translation>
    </message>
    <message>
        <source>step {}</source>
        <translation>Schritt {0}</translation>
    </message>
    <message>
        <source>stride</source>
        <translation>Stride</translation>
    </message>
    <message>
        <source>strided copy</source>
        <translation>Kopie mit Strides</translation>
    </message>
    <message>
        <source>text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>text in UTF-16, as PowerShell writes it</source>
        <translation>Text in UTF-16, wie PowerShell ihn schreibt</translation>
    </message>
    <message>
        <source>that is the GPU&apos;s idle time alone</source>
        <translation>das ist allein der Leerlauf der GPU</translation>
    </message>
    <message>
        <source>the GPU alone allows {}</source>
        <translation>die GPU allein erlaubt {0}</translation>
    </message>
    <message>
        <source>the argument &apos;{}&apos; of {}</source>
        <translation>das Argument „{0}“ von {1}</translation>
    </message>
    <message>
        <source>the device&apos;s peak speed is unknown</source>
        <translation>die Spitzenleistung des Geräts ist unbekannt</translation>
    </message>
    <message>
        <source>the engine&apos;s own GPU time</source>
        <translation>die eigene GPU-Zeit der Engine</translation>
    </message>
    <message>
        <source>the file&apos;s precision</source>
        <translation>die Genauigkeit der Datei</translation>
    </message>
    <message>
        <source>the main layers could not be counted</source>
        <translation>die Hauptschichten ließen sich nicht zählen</translation>
    </message>
    <message>
        <source>the memory that it needs is unknown</source>
        <translation>der Speicherbedarf ist unbekannt</translation>
    </message>
    <message>
        <source>the module&apos;s precision</source>
        <translation>die Genauigkeit des Moduls</translation>
    </message>
    <message>
        <source>the operator {}</source>
        <translation>den Operator {0}</translation>
    </message>
    <message>
        <source>the operators&apos; costs are unknown</source>
        <translation>die Kosten der Operatoren sind unbekannt</translation>
    </message>
    <message>
        <source>the runtime left it on the CPU</source>
        <translation>von der Runtime auf der CPU belassen</translation>
    </message>
    <message>
        <source>the size of {} does not fit its shape</source>
        <translation>die Größe von {0} passt nicht zu seiner Form</translation>
    </message>
    <message>
        <source>the sizes of its sweep do not fit</source>
        <translation>die Größen seiner Messreihe passen nicht</translation>
    </message>
    <message>
        <source>the sum of the layers</source>
        <translation>die Summe der Schichten</translation>
    </message>
    <message>
        <source>the trace has no time for it</source>
        <translation>der Trace hat dafür keine Zeit</translation>
    </message>
    <message>
        <source>torch.profiler lost kernels in every run, so the layers&apos; times would be too low.</source>
        <translation>torch.profiler hat in jedem Lauf Kernel verloren, daher wären die Zeiten der Schichten zu niedrig.</translation>
    </message>
    <message>
        <source>torch.profiler lost kernels in {} of {} runs. The layers&apos; times come from the others.</source>
        <translation>torch.profiler hat in {0} von {1} Läufen Kernel verloren. Die Zeiten der Schichten stammen aus den übrigen.</translation>
    </message>
    <message>
        <source>torch.profiler saw no kernel on the GPU, so there are no times.</source>
        <translation>torch.profiler hat auf der GPU keinen Kernel gesehen, daher gibt es keine Zeiten.</translation>
    </message>
    <message>
        <source>torch.profiler wrote only a part of its trace, so there are no times.</source>
        <translation>torch.profiler hat nur einen Teil seines Trace geschrieben, daher gibt es keine Zeiten.</translation>
    </message>
    <message>
        <source>transposed convolution</source>
        <translation>transponierte Faltung</translation>
    </message>
    <message>
        <source>transposing copy</source>
        <translation>transponierende Kopie</translation>
    </message>
    <message>
        <source>trtexec gives medians, and no single steps.</source>
        <translation>trtexec liefert Mediane und keine einzelnen Schritte.</translation>
    </message>
    <message>
        <source>trtexec&apos;s output holds no times per layer.</source>
        <translation>Die Ausgabe von trtexec enthält keine Zeiten je Schicht.</translation>
    </message>
    <message>
        <source>trtexec&apos;s times come with no shapes, weights or edges, so the counts are unknown.</source>
        <translation>Die Zeiten von trtexec kommen ohne Formen, Gewichte und Kanten, daher sind die Zählungen unbekannt.</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true oder false</translation>
    </message>
    <message>
        <source>true, since layer_types has sliding layers</source>
        <translation>true, da layer_types Schichten mit gleitendem Fenster hat</translation>
    </message>
    <message>
        <source>unknown, because its cost is unknown</source>
        <translation>unbekannt, da seine Kosten unbekannt sind</translation>
    </message>
    <message>
        <source>weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>weights and peak activations</source>
        <translation>Gewichte und Spitze der Aktivierungen</translation>
    </message>
    <message>
        <source>weights, cache and activations</source>
        <translation>Gewichte, Cache und Aktivierungen</translation>
    </message>
    <message>
        <source>weights, gradients and activations</source>
        <translation>Gewichte, Gradienten und Aktivierungen</translation>
    </message>
    <message>
        <source>window</source>
        <translation>Fenster</translation>
    </message>
    <message>
        <source>{} (all operators)</source>
        <translation>{} (alle Operatoren)</translation>
    </message>
    <message>
        <source>{} (assumed)</source>
        <translation>{0} (angenommen)</translation>
    </message>
    <message>
        <source>{} (process {})</source>
        <translation>{0} (Prozess {1})</translation>
    </message>
    <message>
        <source>{} (process {}, GPU {}, {} of kernels)</source>
        <translation>{0} (Prozess {1}, GPU {2}, {3} an Kerneln)</translation>
    </message>
    <message>
        <source>{} ({} against {})</source>
        <translation>{0} ({1} statt {2})</translation>
    </message>
    <message>
        <source>{} ({})</source>
        <translation>{0} ({1})</translation>
    </message>
    <message>
        <source>{} GPUs</source>
        <translation>{0} GPUs</translation>
    </message>
    <message>
        <source>{} additions</source>
        <translation>{0} Additionen</translation>
    </message>
    <message>
        <source>{} and {} more</source>
        <translation>{0} und {1} weitere</translation>
    </message>
    <message>
        <source>{} at {}</source>
        <translation>{0} auf {1}</translation>
    </message>
    <message>
        <source>{} changed while it was sent.</source>
        <translation>{0} hat sich während der Übertragung geändert.</translation>
    </message>
    <message>
        <source>{} channels</source>
        <translation>{0} Kanäle</translation>
    </message>
    <message>
        <source>{} could not be read: {}.</source>
        <translation>{0} ließ sich nicht lesen: {1}.</translation>
    </message>
    <message>
        <source>{} could not be started on the other machine: {}.</source>
        <translation>{0} konnte auf dem anderen Rechner nicht gestartet werden: {1}.</translation>
    </message>
    <message>
        <source>{} could not be started: {}.</source>
        <translation>{0} ließ sich nicht starten: {1}.</translation>
    </message>
    <message>
        <source>{} could not be written: {}.</source>
        <translation>{0} ließ sich nicht schreiben: {1}.</translation>
    </message>
    <message>
        <source>{} crashed ({}).</source>
        <translation>{0} ist abgestürzt ({1}).</translation>
    </message>
    <message>
        <source>{} did not answer in time.</source>
        <translation>{0} hat nicht rechtzeitig geantwortet.</translation>
    </message>
    <message>
        <source>{} does not start on {}: {}.</source>
        <translation>{0} startet nicht auf {1}: {2}.</translation>
    </message>
    <message>
        <source>{} each</source>
        <translation>je {0}</translation>
    </message>
    <message>
        <source>{} elements</source>
        <translation>{0} Elemente</translation>
    </message>
    <message>
        <source>{} fewer FLOPs</source>
        <translation>{0} weniger FLOPs</translation>
    </message>
    <message>
        <source>{} fewer params</source>
        <translation>{0} weniger Parameter</translation>
    </message>
    <message>
        <source>{} frames/s</source>
        <translation>{0} Bilder/s</translation>
    </message>
    <message>
        <source>{} has no kernels for {}, whose compute capability is {}.</source>
        <translation>{0} hat keine Kernel für {1} mit der Compute Capability {2}.</translation>
    </message>
    <message>
        <source>{} has no layerheat on the PATH that ssh gets, or in ~/.local/bin.</source>
        <translation>Auf {0} liegt layerheat weder im PATH von ssh noch in ~/.local/bin.</translation>
    </message>
    <message>
        <source>{} has no memory left.</source>
        <translation>{0} hat keinen freien Speicher mehr.</translation>
    </message>
    <message>
        <source>{} holds a model, weights or other binary data, and will not be overwritten.</source>
        <translation>{0} enthält ein Modell, Gewichte oder andere Binärdaten und wird nicht überschrieben.</translation>
    </message>
    <message>
        <source>{} in {}</source>
        <translation>{0} in {1}</translation>
    </message>
    <message>
        <source>{} in {} cannot take {}: {}.</source>
        <translation>{0} in {1} kann {2} nicht verarbeiten: {3}.</translation>
    </message>
    <message>
        <source>{} inner</source>
        <translation>{0} innen</translation>
    </message>
    <message>
        <source>{} inputs</source>
        <translation>{0} Eingaben</translation>
    </message>
    <message>
        <source>{} is a saved analysis, and will not be overwritten.</source>
        <translation>{0} ist eine gespeicherte Analyse und wird nicht überschrieben.</translation>
    </message>
    <message>
        <source>{} is a trace that a profiler recorded, and will not be overwritten.</source>
        <translation>{0} ist ein von einem Profiler aufgezeichneter Trace und wird nicht überschrieben.</translation>
    </message>
    <message>
        <source>{} is an input, and will not be overwritten.</source>
        <translation>{0} ist eine Eingabedatei und wird nicht überschrieben.</translation>
    </message>
    <message>
        <source>{} is in operators whose FLOPs are unknown</source>
        <translation>{} liegt in Operatoren mit unbekannten FLOPs</translation>
    </message>
    <message>
        <source>{} is not CUPTI: it has no {}.</source>
        <translation>{0} ist nicht CUPTI: {1} fehlt.</translation>
    </message>
    <message>
        <source>{} is one shape too many: the model has {} ({}).</source>
        <translation>{0} ist ein Shape zu viel: Das Modell hat {1} ({2}).</translation>
    </message>
    <message>
        <source>{} kernels in eager mode</source>
        <translation>{0} Kernel im Eager-Modus</translation>
    </message>
    <message>
        <source>{} keys</source>
        <translation>{0} Keys</translation>
    </message>
    <message>
        <source>{} lacks a kernel of this model for the compute capability of {}.</source>
        <translation>{0} fehlt ein Kernel dieses Modells für die Compute Capability von {1}.</translation>
    </message>
    <message>
        <source>{} less weight memory</source>
        <translation>{0} weniger Speicher für Gewichte</translation>
    </message>
    <message>
        <source>{} more FLOPs</source>
        <translation>{0} mehr FLOPs</translation>
    </message>
    <message>
        <source>{} more params</source>
        <translation>{0} mehr Parameter</translation>
    </message>
    <message>
        <source>{} more weight memory</source>
        <translation>{0} mehr Speicher für Gewichte</translation>
    </message>
    <message>
        <source>{} new tokens, at a context of {}</source>
        <translation>{0} neue Token bei einem Kontext von {1}</translation>
    </message>
    <message>
        <source>{} nodes</source>
        <translation>{0} Knoten</translation>
    </message>
    <message>
        <source>{} numbers</source>
        <translation>{0} Zahlen</translation>
    </message>
    <message>
        <source>{} of the time is in calls that the counted run did not make, and is unattributed.</source>
        <translation>{0} der Zeit entfallen auf Aufrufe, die im gezählten Lauf nicht vorkamen, und sind nicht zugeordnet.</translation>
    </message>
    <message>
        <source>{} of the trace&apos;s {} layers match no node of the model: {}.</source>
        <translation>{0} der {1} Schichten des Traces passen zu keinem Knoten des Modells: {2}.</translation>
    </message>
    <message>
        <source>{} of the {} profiled</source>
        <translation>{0} der profilierten {1}</translation>
    </message>
    <message>
        <source>{} of those MACs</source>
        <translation>{0} dieser MACs</translation>
    </message>
    <message>
        <source>{} on {}</source>
        <translation>{0} auf {1}</translation>
    </message>
    <message>
        <source>{} or {}</source>
        <translation>{0} oder {1}</translation>
    </message>
    <message>
        <source>{} outputs</source>
        <translation>{0} Ausgaben</translation>
    </message>
    <message>
        <source>{} params</source>
        <translation>{0} Parameter</translation>
    </message>
    <message>
        <source>{} per kernel</source>
        <translation>{0} je Kernel</translation>
    </message>
    <message>
        <source>{} per launch</source>
        <translation>{0} je Start</translation>
    </message>
    <message>
        <source>{} per token</source>
        <translation>{0} je Token</translation>
    </message>
    <message>
        <source>{} points</source>
        <translation>{0} Punkte</translation>
    </message>
    <message>
        <source>{} positions</source>
        <translation>{0} Positionen</translation>
    </message>
    <message>
        <source>{} queries</source>
        <translation>{0} Queries</translation>
    </message>
    <message>
        <source>{} ran in float</source>
        <translation>{0} lief in Gleitkomma</translation>
    </message>
    <message>
        <source>{} ran out of memory.</source>
        <translation>Auf {0} ist der Speicher ausgegangen.</translation>
    </message>
    <message>
        <source>{} samples/s</source>
        <translation>{0} Beispiele/s</translation>
    </message>
    <message>
        <source>{} stages</source>
        <translation>{0} Stufen</translation>
    </message>
    <message>
        <source>{} stopped with status {}.</source>
        <translation>{0} endete mit Status {1}.</translation>
    </message>
    <message>
        <source>{} takes NAME=VALUE, and &apos;{}&apos; has no name.</source>
        <translation>{0} erwartet NAME=WERT, und &apos;{1}&apos; hat keinen Namen.</translation>
    </message>
    <message>
        <source>{} takes the most {}: {}.</source>
        <translation>{0} braucht am meisten {1}: {2}.</translation>
    </message>
    <message>
        <source>{} threads</source>
        <translation>{0} Threads</translation>
    </message>
    <message>
        <source>{} ties for the most {}: {}.</source>
        <translation>{0} braucht gleichauf mit anderen am meisten {1}: {2}.</translation>
    </message>
    <message>
        <source>{} times</source>
        <translation>{0}-mal</translation>
    </message>
    <message>
        <source>{} tokens</source>
        <translation>{0} Token</translation>
    </message>
    <message>
        <source>{} tokens/s of the prompt</source>
        <translation>{0} Token/s des Prompts</translation>
    </message>
    <message>
        <source>{} tokens/s, at a context of {}</source>
        <translation>{0} Token/s bei einem Kontext von {1}</translation>
    </message>
    <message>
        <source>{} took longer than the limit of {} seconds.</source>
        <translation>{0} hat länger gebraucht als die erlaubten {1} Sekunden.</translation>
    </message>
    <message>
        <source>{} took more memory than the limit of {}.</source>
        <translation>{0} hat mehr Speicher belegt als die erlaubten {1}.</translation>
    </message>
    <message>
        <source>{} transforms</source>
        <translation>{0} Transformationen</translation>
    </message>
    <message>
        <source>{} units</source>
        <translation>{0} Einheiten</translation>
    </message>
    <message>
        <source>{} warm-up runs</source>
        <translation>{0} Aufwärmläufe</translation>
    </message>
    <message>
        <source>{} was killed, perhaps because memory ran out.</source>
        <translation>{0} wurde zwangsweise beendet, vielleicht aus Speichermangel.</translation>
    </message>
    <message>
        <source>{} weights</source>
        <translation>{0} Gewichte</translation>
    </message>
    <message>
        <source>{} width</source>
        <translation>{0} Breite</translation>
    </message>
    <message>
        <source>{} window</source>
        <translation>{0} Fenster</translation>
    </message>
    <message>
        <source>{} with weights and inputs</source>
        <translation>{0} mit Gewichten und Eingaben</translation>
    </message>
    <message>
        <source>{}, at a stride of {}</source>
        <translation>{0}, bei einer Schrittweite von {1}</translation>
    </message>
    <message>
        <source>{}, for each of {} sequences</source>
        <translation>{0}, für jede von {1} Sequenzen</translation>
    </message>
    <message>
        <source>{}, or {} of the {} in all layers</source>
        <translation>{0}, also {1} der {2} aller Schichten</translation>
    </message>
    <message>
        <source>{}, or {} of the {} that is known</source>
        <translation>{0}, also {1} der bekannten {2}</translation>
    </message>
    <message>
        <source>{}, taking {}</source>
        <translation>{}, belegen {}</translation>
    </message>
    <message>
        <source>{}, {}: compute {} at {} efficiency, memory {} at {}, and {} for starting kernels</source>
        <translation>{0}, {1}: Rechnen {2} bei {3} Effizienz, Speicher {4} bei {5} und {6} für Kernelstarts</translation>
    </message>
    <message>
        <source>{}: weights {}, cache {}, activations {}</source>
        <translation>{0}: Gewichte {1}, Cache {2}, Aktivierungen {3}</translation>
    </message>
    <message>
        <source>{}: {} = {} {}</source>
        <translation>{0}: {1} = {2} {3}</translation>
    </message>
    <message>
        <source>{}; efficiency {}, possible saving {}</source>
        <translation>{0}; Effizienz {1}, mögliche Ersparnis {2}</translation>
    </message>
    <message>
        <source>Check the input sizes.</source>
        <translation>Prüfen Sie die Eingabegrößen.</translation>
    </message>
    <message>
        <source>JSON text, not a model</source>
        <translation>JSON-Text, kein Modell</translation>
    </message>
    <message>
        <source>Measure at least five.</source>
        <translation>Messen Sie mindestens fünf.</translation>
    </message>
    <message>
        <source>an ExecuTorch program</source>
        <translation>ein ExecuTorch-Programm</translation>
    </message>
    <message>
        <source>its archive&apos;s version</source>
        <translation>die Version ihres Archivs</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>Wählen Sie einen anderen Namen.</translation>
    </message>
    <message>
        <source>Choose another type.</source>
        <translation>Wählen Sie einen anderen Typ.</translation>
    </message>
    <message>
        <source>Give that size once.</source>
        <translation>Geben Sie diese Größe nur einmal an.</translation>
    </message>
    <message>
        <source>Or update LayerHeat.</source>
        <translation>Oder aktualisieren Sie LayerHeat.</translation>
    </message>
    <message>
        <source>Reinstall LayerHeat.</source>
        <translation>Installieren Sie LayerHeat neu.</translation>
    </message>
    <message>
        <source>Leave the type out.</source>
        <translation>Lassen Sie den Typ weg.</translation>
    </message>
    <message>
        <source>90% likely between {} and {}</source>
        <translation>zu 90% zwischen {0} und {1}</translation>
    </message>
    <message>
        <source>90% likely to be over {}</source>
        <translation>zu 90% über {0}</translation>
    </message>
    <message>
        <source>90% of the runs took between {} and {}.</source>
        <translation>90% der Läufe dauerten zwischen {0} und {1}.</translation>
    </message>
    <message>
        <source>90% of the runs took {} to {}</source>
        <translation>90% der Läufe dauerten {0} bis {1}</translation>
    </message>
    <message>
        <source>A GPU description has no key &apos;{}&apos;.</source>
        <translation>Eine GPU-Beschreibung hat keinen Schlüssel „{0}“.</translation>
    </message>
    <message>
        <source>A and B have the same layers, device and settings, but were timed separately. Any difference in latency is treated as machine noise.</source>
        <translation>A und B haben dieselben Layer, dasselbe Gerät und dieselben Einstellungen, wurden aber getrennt gemessen. Jeder Latenzunterschied gilt als Rauschen des Rechners.</translation>
    </message>
    <message>
        <source>A capture applies only to a trace of torch.profiler.</source>
        <translation>Eine Aufzeichnung passt nur zu einem Trace von torch.profiler.</translation>
    </message>
    <message>
        <source>A layer file applies only to times from trtexec, and this trace is from another tool.</source>
        <translation>Eine Schichtendatei gilt nur für Zeiten von trtexec, und dieser Trace stammt von einem anderen Werkzeug.</translation>
    </message>
    <message>
        <source>A model with PyTorch&apos;s int8 modules can run in float32 only.</source>
        <translation>Ein Modell mit PyTorchs int8-Modulen läuft nur in float32.</translation>
    </message>
    <message>
        <source>A run takes {} ({}).</source>
        <translation>Ein Lauf dauert {0} ({1}).</translation>
    </message>
    <message>
        <source>A saved analysis does not contain its model, so its inputs cannot be changed.</source>
        <translation>Eine gespeicherte Analyse enthält ihr Modell nicht, daher lassen sich die Eingaben nicht ändern.</translation>
    </message>
    <message>
        <source>A saved comparison does not contain its models, so its inputs, trace and GPU cannot be changed.</source>
        <translation>Ein gespeicherter Vergleich enthält seine Modelle nicht, daher lassen sich Eingaben, Trace und GPU nicht ändern.</translation>
    </message>
    <message>
        <source>A sparse weight can be shown up to {} elements.</source>
        <translation>Ein dünn besetztes Gewicht lässt sich bis zu {} Elementen zeigen.</translation>
    </message>
    <message>
        <source>A tensor of strings cannot be written as .npy.</source>
        <translation>Ein Tensor aus Zeichenketten lässt sich nicht als .npy schreiben.</translation>
    </message>
    <message>
        <source>A trace does not contain its model, so its input sizes cannot be changed.</source>
        <translation>Ein Trace enthält sein Modell nicht, daher lassen sich die Eingabegrößen nicht ändern.</translation>
    </message>
    <message>
        <source>A trace has no edges, so under autocast each input&apos;s type is guessed from the latest result of the same size.</source>
        <translation>Ein Trace hat keine Kanten, daher wird unter Autocast der Typ jeder Eingabe aus dem letzten gleich großen Ergebnis geschätzt.</translation>
    </message>
    <message>
        <source>A trace has no weights and no edges, so params and activation memory are unknown.</source>
        <translation>Ein Trace hat weder Gewichte noch Kanten, daher sind Parameter und Aktivierungsspeicher unbekannt.</translation>
    </message>
    <message>
        <source>A trace or a saved result does not contain the values of weights.</source>
        <translation>Ein Trace oder ein gespeichertes Ergebnis enthält keine Werte von Gewichten.</translation>
    </message>
    <message>
        <source>A trace&apos;s step times include the profiler&apos;s overhead.</source>
        <translation>Die Schrittzeiten eines Traces enthalten den Overhead des Profilers.</translation>
    </message>
    <message>
        <source>Accuracy of {}</source>
        <translation>Genauigkeit von {}</translation>
    </message>
    <message>
        <source>Add it to the file. With &apos;like&apos;, only the name is needed.</source>
        <translation>Ergänzen Sie den Wert in der Datei. Mit „like“ ist nur der Name nötig.</translation>
    </message>
    <message>
        <source>All {} blocks</source>
        <translation>Alle {0} Blöcke</translation>
    </message>
    <message>
        <source>Almost the same</source>
        <translation>Fast gleich</translation>
    </message>
    <message>
        <source>An earlier profile may have left CUPTI attached, which slows each launch. That may add up to {} to the latency; the layers&apos; times are not affected.</source>
        <translation>Ein früheres Profil hat CUPTI vielleicht aktiv gelassen, was jeden Start verlangsamt. Das kann die Latenz um bis zu {0} erhöhen; die Zeiten der Schichten sind nicht betroffen.</translation>
    </message>
    <message>
        <source>An unsupported operator reads what may be quantized weights ({}), so the params are a lower bound.</source>
        <translation>Ein nicht unterstützter Operator liest möglicherweise quantisierte Gewichte ({0}); die Parameter sind daher eine Untergrenze.</translation>
    </message>
    <message>
        <source>As it is</source>
        <translation>Unverändert</translation>
    </message>
    <message>
        <source>Assuming a 1×1 image, because the height and width of &apos;{}&apos; are not set. A real image costs far more.</source>
        <translation>Angenommen wird ein 1×1-Bild, da Höhe und Breite von „{0}“ nicht gesetzt sind. Ein echtes Bild kostet weit mehr.</translation>
    </message>
    <message>
        <source>Assuming that quantized weights are read in their stored type, and multiplied in 16 bits.</source>
        <translation>Angenommen wird, dass quantisierte Gewichte im gespeicherten Typ gelesen und in 16 Bit multipliziert werden.</translation>
    </message>
    <message>
        <source>Assuming that the KV cache is written in place. The default cache of transformers is copied in every step, which is slower at long contexts.</source>
        <translation>Angenommen wird, dass der KV-Cache an Ort und Stelle beschrieben wird. Der Standard-Cache von transformers wird in jedem Schritt kopiert, was bei langem Kontext langsamer ist.</translation>
    </message>
    <message>
        <source>Assuming that {}.</source>
        <translation>Es wird angenommen: {0}.</translation>
    </message>
    <message>
        <source>Assuming {}.</source>
        <translation>Angenommen: {0}.</translation>
    </message>
    <message>
        <source>Choose a single step with Model &gt; Choose a Step.</source>
        <translation>Wählen Sie einen einzelnen Schritt mit Modell &gt; Schritt wählen.</translation>
    </message>
    <message>
        <source>Choose another metric under Colour by, or give the inputs&apos; shapes.</source>
        <translation>Wählen Sie eine andere Metrik unter „Farbe“, oder geben Sie die Shapes der Eingaben an.</translation>
    </message>
    <message>
        <source>Choose another precision.</source>
        <translation>Wählen Sie eine andere Präzision.</translation>
    </message>
    <message>
        <source>Choose another rank with Model &gt; Choose a Rank.</source>
        <translation>Wählen Sie einen anderen Rang mit Modell &gt; Rang wählen.</translation>
    </message>
    <message>
        <source>Choose another type under Weights.</source>
        <translation>Wählen Sie einen anderen Typ unter „Gewichte“.</translation>
    </message>
    <message>
        <source>Choose other sizes.</source>
        <translation>Wählen Sie andere Größen.</translation>
    </message>
    <message>
        <source>Choose the capture of the same model and batch size.</source>
        <translation>Wählen Sie die Aufzeichnung desselben Modells mit derselben Batchgröße.</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>Klasse</translation>
    </message>
    <message>
        <source>Code outside PyTorch&apos;s operators, such as NumPy or a Triton kernel, changes a tensor in place. Its work is not counted, so the totals are lower bounds.</source>
        <translation>Code außerhalb von PyTorchs Operatoren, etwa NumPy oder ein Triton-Kernel, ändert einen Tensor direkt. Seine Arbeit wird nicht gezählt, daher sind die Summen Untergrenzen.</translation>
    </message>
    <message>
        <source>Code outside PyTorch&apos;s operators, such as a Triton kernel, fills the result of {}. Its work is not counted, so the totals are lower bounds.</source>
        <translation>Code außerhalb von PyTorchs Operatoren, etwa ein Triton-Kernel, füllt das Ergebnis von {0}. Seine Arbeit wird nicht gezählt, daher sind die Summen Untergrenzen.</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>Kommunikation</translation>
    </message>
    <message>
        <source>Compare two engines of one model, at one batch size.</source>
        <translation>Vergleichen Sie zwei Engines eines Modells bei derselben Batchgröße.</translation>
    </message>
    <message>
        <source>Compared with A, B has {}.</source>
        <translation>Im Vergleich zu A hat B {0}.</translation>
    </message>
    <message>
        <source>Compiled CPU kernels are not traced one by one. Their time goes to the compiled region, and their cost is unknown.</source>
        <translation>Kompilierte CPU-Kernel werden nicht einzeln aufgezeichnet. Ihre Zeit geht an die kompilierte Region, und ihre Kosten sind unbekannt.</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>Rechenleistung</translation>
    </message>
    <message>
        <source>Convert the model with to(memory_format=torch.{}).</source>
        <translation>Wandeln Sie das Modell mit to(memory_format=torch.{0}) um.</translation>
    </message>
    <message>
        <source>Copies and casts</source>
        <translation>Kopien und Casts</translation>
    </message>
    <message>
        <source>Copy its values from the table.</source>
        <translation>Kopieren Sie seine Werte aus der Tabelle.</translation>
    </message>
    <message>
        <source>Copy the file again, or compare the models again.</source>
        <translation>Kopieren Sie die Datei erneut, oder vergleichen Sie die Modelle erneut.</translation>
    </message>
    <message>
        <source>Copy the file again, or open the model and save a new analysis.</source>
        <translation>Kopieren Sie die Datei erneut, oder öffnen Sie das Modell und speichern Sie eine neue Analyse.</translation>
    </message>
    <message>
        <source>Correct the configuration, or download it again.</source>
        <translation>Korrigieren Sie die Konfiguration, oder laden Sie sie erneut herunter.</translation>
    </message>
    <message>
        <source>Count it as a PyTorch module, in Python:</source>
        <translation>Zählen Sie es als PyTorch-Modul, in Python:</translation>
    </message>
    <message>
        <source>Data-dependent shapes come from one run. The model uses random numbers, so they hold only for that input and one seed.</source>
        <translation>Datenabhängige Formen stammen aus einem Lauf. Das Modell nutzt Zufallszahlen, daher gelten sie nur für diese Eingabe und einen Startwert.</translation>
    </message>
    <message>
        <source>Declared inputs</source>
        <translation>Deklarierte Eingaben</translation>
    </message>
    <message>
        <source>Declared outputs</source>
        <translation>Deklarierte Ausgaben</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>Streuung</translation>
    </message>
    <message>
        <source>Doc string</source>
        <translation>Beschreibung</translation>
    </message>
    <message>
        <source>Does not fit</source>
        <translation>Passt nicht</translation>
    </message>
    <message>
        <source>Domain</source>
        <translation>Domäne</translation>
    </message>
    <message>
        <source>Drop a trace of the graph&apos;s capture here to add the shapes.</source>
        <translation>Ziehen Sie einen Trace der Aufzeichnung des Graphen hierher, um die Formen zu ergänzen.</translation>
    </message>
    <message>
        <source>Dynamic sizes</source>
        <translation>Dynamische Größen</translation>
    </message>
    <message>
        <source>Each layer of the engine is predicted as one PyTorch kernel. TensorRT&apos;s own kernels are faster.</source>
        <translation>Jede Schicht der Engine wird als ein PyTorch-Kernel vorhergesagt. Die Kernel von TensorRT sind schneller.</translation>
    </message>
    <message>
        <source>Every operator was counted from its shapes.</source>
        <translation>Jeder Operator wurde anhand seiner Shapes gezählt.</translation>
    </message>
    <message>
        <source>Exact</source>
        <translation>Exakt</translation>
    </message>
    <message>
        <source>Export or convert the model in that precision, or choose &quot;As in the file&quot; under Profile Settings.</source>
        <translation>Exportieren oder konvertieren Sie das Modell in diese Präzision oder wählen Sie in den Messeinstellungen „Wie in der Datei“.</translation>
    </message>
    <message>
        <source>FLOPs: {}</source>
        <translation>FLOPs: {}</translation>
    </message>
    <message>
        <source>Fits</source>
        <translation>Passt</translation>
    </message>
    <message>
        <source>For an exact count, export the model with its weights.</source>
        <translation>Für eine genaue Zahl exportieren Sie das Modell mit seinen Gewichten.</translation>
    </message>
    <message>
        <source>For its first {}, the step waited for earlier work on the GPU. That time is left out.</source>
        <translation>In den ersten {0} wartete der Schritt auf frühere Arbeit der GPU. Diese Zeit ist nicht mitgezählt.</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>Format</translation>
    </message>
    <message>
        <source>Give one number for all elements, or one for each.</source>
        <translation>Geben Sie eine Zahl für alle Elemente an oder eine für jedes.</translation>
    </message>
    <message>
        <source>Graph break</source>
        <translation>Graphbruch</translation>
    </message>
    <message>
        <source>Graph breaks</source>
        <translation>Graphbrüche</translation>
    </message>
    <message>
        <source>Graph&apos;s name</source>
        <translation>Name des Graphen</translation>
    </message>
    <message>
        <source>If it is a custom operator, start LayerHeat with --ops-library and its library.</source>
        <translation>Ist es ein eigener Operator, starten Sie LayerHeat mit --ops-library und seiner Bibliothek.</translation>
    </message>
    <message>
        <source>If the model cannot run in {}, set the precision to &quot;As in the file&quot; under Profile Settings.</source>
        <translation>Läuft das Modell nicht in {0}, stellen Sie die Präzision in den Messeinstellungen auf „Wie in der Datei“.</translation>
    </message>
    <message>
        <source>If the model needs longer, raise LAYERHEAT_TIME_LIMIT.</source>
        <translation>Braucht das Modell länger, erhöhen Sie LAYERHEAT_TIME_LIMIT.</translation>
    </message>
    <message>
        <source>If the trace covers several steps, mark them with the profiler&apos;s schedule and step().</source>
        <translation>Umfasst der Trace mehrere Schritte, markieren Sie sie mit schedule und step() des Profilers.</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>Importiert</translation>
    </message>
    <message>
        <source>Infinite</source>
        <translation>Unendlich</translation>
    </message>
    <message>
        <source>Input &apos;{}&apos; has the size &apos;{}&apos;, which comes to {} with the given dimensions.</source>
        <translation>Die Eingabe „{0}“ hat die Größe „{1}“, was mit den angegebenen Dimensionen {2} ergibt.</translation>
    </message>
    <message>
        <source>Install one of those, or pass the module itself to layerheat.stats or profile, which accept other versions too.</source>
        <translation>Installieren Sie eine davon, oder übergeben Sie das Modul selbst an layerheat.stats oder profile, die auch andere Versionen annehmen.</translation>
    </message>
    <message>
        <source>It fits the {} of the {}, even with the {} that AdamW adds.</source>
        <translation>Es passt in die {0} der {1}, selbst mit den {2}, die AdamW hinzufügt.</translation>
    </message>
    <message>
        <source>It takes an argument that is not a tensor.</source>
        <translation>Es nimmt ein Argument, das kein Tensor ist.</translation>
    </message>
    <message>
        <source>Its last output: {}</source>
        <translation>Letzte Ausgabe: {0}</translation>
    </message>
    <message>
        <source>Its scale is not stored in a form that is known, so these are the stored numbers.</source>
        <translation>Seine Skala ist in keiner bekannten Form gespeichert, daher sind dies die gespeicherten Zahlen.</translation>
    </message>
    <message>
        <source>Keep the model as it is: there is no variant left to try.</source>
        <translation>Lassen Sie das Modell, wie es ist: Es gibt keine Variante mehr zu prüfen.</translation>
    </message>
    <message>
        <source>Layers that multiply in {} take {}, and this GPU is faster in {}.</source>
        <translation>Schichten, die in {0} multiplizieren, brauchen {1}, und diese GPU ist in {2} schneller.</translation>
    </message>
    <message>
        <source>Leave that option out, and give the sizes of the inputs.</source>
        <translation>Lassen Sie diese Option weg, und geben Sie die Größen der Eingaben an.</translation>
    </message>
    <message>
        <source>Leave that option out.</source>
        <translation>Lassen Sie diese Option weg.</translation>
    </message>
    <message>
        <source>Left out: {}.</source>
        <translation>Es fehlen: {0}.</translation>
    </message>
    <message>
        <source>Lower bounds</source>
        <translation>Untere Schranken</translation>
    </message>
    <message>
        <source>May not fit</source>
        <translation>Passt vielleicht nicht</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Mittelwert</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>Gemessen</translation>
    </message>
    <message>
        <source>Memory traffic</source>
        <translation>Speicherzugriffe</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>Methoden</translation>
    </message>
    <message>
        <source>Most of the difference in {} is in {}.</source>
        <translation>Der Unterschied ({}) liegt größtenteils in {}.</translation>
    </message>
    <message>
        <source>No GPU can be used.</source>
        <translation>Es ist keine GPU nutzbar.</translation>
    </message>
    <message>
        <source>No model is loaded.</source>
        <translation>Es ist kein Modell geladen.</translation>
    </message>
    <message>
        <source>No node has both a time and known FLOPs, or the device&apos;s peak speed is unknown.</source>
        <translation>Kein Knoten hat sowohl eine Zeit als auch bekannte FLOPs, oder die Spitzenleistung des Geräts ist unbekannt.</translation>
    </message>
    <message>
        <source>No node reads some weights ({}), and they may be tied to others. They are not counted, so the params are a lower bound.</source>
        <translation>Einige Gewichte liest kein Knoten ({0}), und sie sind womöglich an andere gebunden. Sie werden nicht gezählt, daher sind die Parameter eine Untergrenze.</translation>
    </message>
    <message>
        <source>Nodes on the CPU</source>
        <translation>Knoten auf der CPU</translation>
    </message>
    <message>
        <source>None of the trace&apos;s events match a node of this model.</source>
        <translation>Kein Ereignis des Traces passt zu einem Knoten dieses Modells.</translation>
    </message>
    <message>
        <source>Nothing was run. The time is {}.</source>
        <translation>Nichts wurde ausgeführt. Die Zeit liegt {0}.</translation>
    </message>
    <message>
        <source>On the meta device {} has no values. Assuming whole sequences of text with no padding.</source>
        <translation>Auf dem Meta-Gerät hat {0} keine Werte. Angenommen werden ganze Textsequenzen ohne Padding.</translation>
    </message>
    <message>
        <source>One latency is the engine&apos;s total GPU time. The other is the sum of its layers&apos; times, which is usually higher.</source>
        <translation>Eine Latenz ist die gesamte GPU-Zeit der Engine. Die andere ist die Summe der Layer-Zeiten, die meist höher liegt.</translation>
    </message>
    <message>
        <source>Only the first {} steps were recorded.</source>
        <translation>Nur die ersten {} Schritte wurden aufgezeichnet.</translation>
    </message>
    <message>
        <source>Only {} of the trace&apos;s time was matched to this model&apos;s layers.</source>
        <translation>Nur {0} der Zeit des Traces wurden den Schichten dieses Modells zugeordnet.</translation>
    </message>
    <message>
        <source>Open the file without choosing a step.</source>
        <translation>Öffnen Sie die Datei, ohne einen Schritt zu wählen.</translation>
    </message>
    <message>
        <source>Open the trace alone.</source>
        <translation>Öffnen Sie den Trace allein.</translation>
    </message>
    <message>
        <source>Part of the model could not be counted, so the true figures are higher.</source>
        <translation>Ein Teil des Modells ließ sich nicht zählen; die wahren Werte sind höher.</translation>
    </message>
    <message>
        <source>Partly unknown</source>
        <translation>Teilweise unbekannt</translation>
    </message>
    <message>
        <source>Peak speed</source>
        <translation>Spitzenleistung</translation>
    </message>
    <message>
        <source>Per-operator overhead</source>
        <translation>Aufwand je Operator</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>Phase</translation>
    </message>
    <message>
        <source>Possible saving: {} ({}).</source>
        <translation>Mögliche Ersparnis: {0} ({1}).</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>Vorhergesagt</translation>
    </message>
    <message>
        <source>Products run in bf16, in which this GPU is much slower than in fp16.</source>
        <translation>Die Produkte laufen in bf16, worin diese GPU viel langsamer ist als in fp16.</translation>
    </message>
    <message>
        <source>Recompiled</source>
        <translation>Neu kompiliert</translation>
    </message>
    <message>
        <source>Record the capture of one batch size only.</source>
        <translation>Zeichnen Sie nur eine Batchgröße auf.</translation>
    </message>
    <message>
        <source>Replay the step as a CUDA graph, as torch.compile(mode=&quot;reduce-overhead&quot;) and servers outside their eager mode do, or use a larger batch.</source>
        <translation>Spielen Sie den Schritt als CUDA-Graph ab, wie es torch.compile(mode=&quot;reduce-overhead&quot;) und Server außerhalb ihres Eager-Modus tun, oder nutzen Sie einen größeren Batch.</translation>
    </message>
    <message>
        <source>Run the model inside the block.</source>
        <translation>Führen Sie das Modell innerhalb des Blocks aus.</translation>
    </message>
    <message>
        <source>Run torch.profiler, with record_shapes=True, while the graph is captured.</source>
        <translation>Lassen Sie torch.profiler mit record_shapes=True laufen, während der Graph aufgezeichnet wird.</translation>
    </message>
    <message>
        <source>Set LAYERHEAT_CUPTI to the path of a libcupti.so.{}.</source>
        <translation>Setzen Sie LAYERHEAT_CUPTI auf den Pfad einer libcupti.so.{0}.</translation>
    </message>
    <message>
        <source>Set sizes under Inputs.</source>
        <translation>Setzen Sie die Größen unter „Eingaben“.</translation>
    </message>
    <message>
        <source>Set the precision to &quot;As in the file&quot; under Profile Settings.</source>
        <translation>Stellen Sie die Präzision in den Messeinstellungen auf „Wie in der Datei“.</translation>
    </message>
    <message>
        <source>Several graphs in the capture fit the replay, and they have different shapes.</source>
        <translation>Mehrere aufgezeichnete Graphen passen zur Wiedergabe, und sie haben verschiedene Formen.</translation>
    </message>
    <message>
        <source>Sizes or branches depend on random numbers, so the counts hold for one random seed only.</source>
        <translation>Größen oder Verzweigungen hängen von Zufallszahlen ab, daher gelten die Zahlen nur für einen Startwert.</translation>
    </message>
    <message>
        <source>Sizes or branches depend on the values of the inputs, so the counts hold for this run&apos;s inputs only.</source>
        <translation>Größen oder Verzweigungen hängen von den Werten der Eingaben ab, daher gelten die Zahlen nur für die Eingaben dieses Laufs.</translation>
    </message>
    <message>
        <source>Slowest nodes</source>
        <translation>Langsamste Knoten</translation>
    </message>
    <message>
        <source>Some compiled code does not say which operators it stands for: {} of the time is unattributed.</source>
        <translation>Ein Teil des kompilierten Codes nennt seine Operatoren nicht: {} der Zeit sind nicht zugeordnet.</translation>
    </message>
    <message>
        <source>Some operators have no known cost, so the true time is longer.</source>
        <translation>Die Kosten einiger Operatoren sind unbekannt; die wahre Zeit ist länger.</translation>
    </message>
    <message>
        <source>Some replayed kernels were paired with the capture by their order alone. The totals are not certain.</source>
        <translation>Einige abgespielte Kernel wurden der Aufzeichnung allein nach ihrer Reihenfolge zugeordnet. Die Summen sind nicht sicher.</translation>
    </message>
    <message>
        <source>Some replays fit no graph in the capture, and keep only their kernels&apos; names: {}.</source>
        <translation>Einige Wiedergaben passen zu keinem aufgezeichneten Graphen und behalten nur die Namen ihrer Kernel: {}.</translation>
    </message>
    <message>
        <source>Some weights are truncated: {}. The header is complete, so the counts are correct.</source>
        <translation>Einige Gewichte sind abgeschnitten: {0}. Der Header ist vollständig, daher stimmen die Zahlen.</translation>
    </message>
    <message>
        <source>Some weights have not been downloaded ({}). Their types and sizes come from the configuration.</source>
        <translation>Einige Gewichte wurden nicht heruntergeladen ({0}). Ihre Typen und Größen stammen aus der Konfiguration.</translation>
    </message>
    <message>
        <source>Start LayerHeat with --data to give real inputs.</source>
        <translation>Starten Sie LayerHeat mit --data, um echte Eingaben anzugeben.</translation>
    </message>
    <message>
        <source>The 99% interval for B is {} faster to {} slower.</source>
        <translation>Das 99-%-Intervall für B reicht von {0} schneller bis {1} langsamer.</translation>
    </message>
    <message>
        <source>The 99% interval is {} to {} faster.</source>
        <translation>Das 99-%-Intervall reicht von {0} bis {1} schneller.</translation>
    </message>
    <message>
        <source>The 99% interval is {} to {} slower.</source>
        <translation>Das 99-%-Intervall reicht von {0} bis {1} langsamer.</translation>
    </message>
    <message>
        <source>The CPU&apos;s peak speed could not be measured, so nodes are not marked as compute-bound or memory-bound.</source>
        <translation>Die Spitzenleistung der CPU ließ sich nicht messen, daher sind Knoten nicht als rechen- oder speichergebunden markiert.</translation>
    </message>
    <message>
        <source>The FLOPs are exact, but some sizes are unknown.</source>
        <translation>Die FLOPs sind exakt, aber einige Größen sind unbekannt.</translation>
    </message>
    <message>
        <source>The GPU works for {}, and waits for the CPU for {}.</source>
        <translation>Die GPU arbeitet {0} und wartet {1} auf die CPU.</translation>
    </message>
    <message>
        <source>The argument &apos;{}&apos; needs a value of type {}, and &apos;{}&apos; is not one.</source>
        <translation>Das Argument „{0}“ braucht einen Wert vom Typ {1}, und „{2}“ ist keiner.</translation>
    </message>
    <message>
        <source>The batch must be 1 to {} sequences, with 1 to {} new tokens each. The same maximum applies to cached tokens.</source>
        <translation>Der Batch muss 1 bis {0} Sequenzen mit je 1 bis {1} neuen Token haben. Dasselbe Maximum gilt für Token im Cache.</translation>
    </message>
    <message>
        <source>The capture file records no capture of a CUDA graph.</source>
        <translation>Die Datei enthält keine Aufzeichnung eines CUDA-Graphen.</translation>
    </message>
    <message>
        <source>The capture is of another graph. The replay runs {} kernels, and the capture launches {}.</source>
        <translation>Die Aufzeichnung gehört zu einem anderen Graphen. Die Wiedergabe führt {} Kernel aus, die Aufzeichnung startet {}.</translation>
    </message>
    <message>
        <source>The capture is of another graph: it launches other kernels than the replay runs.</source>
        <translation>Die Aufzeichnung gehört zu einem anderen Graphen: Sie startet andere Kernel als die Wiedergabe.</translation>
    </message>
    <message>
        <source>The class {} is not a causal language model.</source>
        <translation>Die Klasse {0} ist kein kausales Sprachmodell.</translation>
    </message>
    <message>
        <source>The configuration does not match the stored weights: {} should be {}, but {} is {}{}.</source>
        <translation>Die Konfiguration passt nicht zu den gespeicherten Gewichten: {0} sollte {1} sein, aber {2} ist {3}{4}.</translation>
    </message>
    <message>
        <source>The configuration ties the head to the embedding, but their stored weights differ. Both are counted, as transformers loads both.</source>
        <translation>Die Konfiguration bindet den Kopf an das Embedding, doch die gespeicherten Gewichte unterscheiden sich. Beide werden gezählt, da transformers beide lädt.</translation>
    </message>
    <message>
        <source>The counted activations and FLOPs include QuantizeLinear and DequantizeLinear, even where a runtime fuses them away.</source>
        <translation>Die gezählten Aktivierungen und FLOPs enthalten QuantizeLinear und DequantizeLinear, auch wo eine Laufzeit sie wegfusioniert.</translation>
    </message>
    <message>
        <source>The counts are for the TensorRT engine, in which batch norms are folded into the weights.</source>
        <translation>Die Zahlen gelten für die TensorRT-Engine, in der Batch-Norms in die Gewichte eingefaltet sind.</translation>
    </message>
    <message>
        <source>The device&apos;s peak in {} could not be measured, so nodes of that type are not marked as compute-bound or memory-bound.</source>
        <translation>Die Spitzenleistung des Geräts in {0} ließ sich nicht messen, daher sind Knoten dieses Typs nicht als rechen- oder speichergebunden markiert.</translation>
    </message>
    <message>
        <source>The device&apos;s peak speed in {} could not be measured, so nodes are not marked as compute-bound or memory-bound.</source>
        <translation>Die Spitzenleistung des Geräts in {0} ließ sich nicht messen, daher sind Knoten nicht als rechen- oder speichergebunden markiert.</translation>
    </message>
    <message>
        <source>The extra {} is noise, or the profiler&apos;s effect on the layers.</source>
        <translation>Die zusätzlichen {} sind Rauschen oder der Einfluss des Profilers auf die Schichten.</translation>
    </message>
    <message>
        <source>The file is incomplete or damaged: it starts as an ONNX model, but ends too early.</source>
        <translation>Die Datei ist unvollständig oder beschädigt: Sie beginnt als ONNX-Modell, endet aber zu früh.</translation>
    </message>
    <message>
        <source>The file&apos;s weights are truncated. The header is complete, so the counts are correct.</source>
        <translation>Die Gewichte der Datei sind abgeschnitten. Der Header ist vollständig, daher stimmen die Zahlen.</translation>
    </message>
    <message>
        <source>The folder has several sets of weights ({}), so types and sizes come from the configuration.</source>
        <translation>Der Ordner hat mehrere Sätze von Gewichten ({0}), daher stammen Typen und Größen aus der Konfiguration.</translation>
    </message>
    <message>
        <source>The forward and backward passes fit the {} of the {}. An optimizer may not fit: AdamW adds up to {}.</source>
        <translation>Vorwärts- und Rückwärtsdurchlauf passen in die {0} der {1}. Ein Optimierer passt womöglich nicht: AdamW braucht bis zu {2} mehr.</translation>
    </message>
    <message>
        <source>The image&apos;s size is not set. A real image costs far more.</source>
        <translation>Die Bildgröße ist nicht gesetzt. Ein echtes Bild kostet weit mehr.</translation>
    </message>
    <message>
        <source>The kernels were laid on the layers by their names and order. No shapes confirm that.</source>
        <translation>Die Kernel wurden nach Name und Reihenfolge den Schichten zugeordnet. Keine Formen bestätigen das.</translation>
    </message>
    <message>
        <source>The kinds of {} were told from kernels&apos; names. Those give no counts, so the totals are lower bounds.</source>
        <translation>Die Arten von {} wurden an den Namen der Kernel erkannt. Diese liefern keine Zählungen, daher sind die Summen Untergrenzen.</translation>
    </message>
    <message>
        <source>The largest absolute error is {}, and the largest relative error {}.</source>
        <translation>Der größte absolute Fehler ist {0}, der größte relative {1}.</translation>
    </message>
    <message>
        <source>The launcher must run the command that follows its arguments, and forward standard input and output.</source>
        <translation>Der Starter muss den Befehl nach seinen Argumenten ausführen und Standardein- und -ausgabe durchreichen.</translation>
    </message>
    <message>
        <source>The layers add up to {}. The engine&apos;s own GPU time is unknown, and is usually less.</source>
        <translation>Die Schichten ergeben zusammen {0}. Die eigene GPU-Zeit der Engine ist unbekannt und meist kürzer.</translation>
    </message>
    <message>
        <source>The log holds {} tables of times per layer. The last one is shown.</source>
        <translation>Das Log enthält {0} Tabellen mit Zeiten je Schicht. Die letzte wird gezeigt.</translation>
    </message>
    <message>
        <source>The machine was busy when its peak speed was measured, so the roofline may be too low. Profile again when the machine is idle.</source>
        <translation>Der Rechner war ausgelastet, als seine Spitzenleistung gemessen wurde, daher liegt die Roofline womöglich zu tief. Messen Sie erneut, wenn er frei ist.</translation>
    </message>
    <message>
        <source>The machine was busy: the runs got only {} of the CPU time that they could use.</source>
        <translation>Der Rechner war ausgelastet: Die Läufe bekamen nur {0} der CPU-Zeit, die sie nutzen konnten.</translation>
    </message>
    <message>
        <source>The machine&apos;s speed varied, so the latencies are given as ranges. A and B ran alternately.</source>
        <translation>Die Geschwindigkeit des Rechners schwankte, daher stehen die Latenzen als Spannen da. A und B liefen abwechselnd.</translation>
    </message>
    <message>
        <source>The model family {} cannot be counted from a configuration. Supported families: {}.</source>
        <translation>Die Modellfamilie {0} lässt sich nicht aus einer Konfiguration zählen. Unterstützte Familien: {1}.</translation>
    </message>
    <message>
        <source>The model has no input &apos;{}&apos;, so the arrays cannot be matched to its inputs.</source>
        <translation>Das Modell hat keine Eingabe „{0}“, daher lassen sich die Arrays den Eingaben nicht zuordnen.</translation>
    </message>
    <message>
        <source>The model has no inputs for a KV cache of dynamic length.</source>
        <translation>Das Modell hat keine Eingaben für einen KV-Cache dynamischer Länge.</translation>
    </message>
    <message>
        <source>The model is quantized, and its weight files are missing. The size of its weights and the bytes read are lower bounds.</source>
        <translation>Das Modell ist quantisiert, und seine Gewichtsdateien fehlen. Die Größe der Gewichte und die gelesenen Bytes sind Untergrenzen.</translation>
    </message>
    <message>
        <source>The model was exported on the meta device or with fake tensors, so the file holds no weights. Profiling uses generated weights.</source>
        <translation>Das Modell wurde auf dem Meta-Gerät oder mit Fake-Tensoren exportiert, daher enthält die Datei keine Gewichte. Beim Messen werden erzeugte Gewichte verwendet.</translation>
    </message>
    <message>
        <source>The model was optimized for mobile devices. Its times here may differ from those with XNNPACK&apos;s kernels.</source>
        <translation>Das Modell wurde für Mobilgeräte optimiert. Seine Zeiten hier können von denen mit XNNPACKs Kerneln abweichen.</translation>
    </message>
    <message>
        <source>The model was traced in training mode, so dropout and batch statistics are active.</source>
        <translation>Das Modell wurde im Trainingsmodus aufgezeichnet, daher sind Dropout und Batch-Statistiken aktiv.</translation>
    </message>
    <message>
        <source>The model&apos;s maximum context is {}.</source>
        <translation>Der maximale Kontext des Modells ist {0}.</translation>
    </message>
    <message>
        <source>The module computes on sharded tensors. The params cover the whole model, but the work covers only this rank, so it is a lower bound.</source>
        <translation>Das Modul rechnet auf verteilten Tensoren. Die Parameter umfassen das ganze Modell, die Arbeit aber nur diesen Rang; sie ist daher eine Untergrenze.</translation>
    </message>
    <message>
        <source>The module exchanges data with other ranks, so it may hold only a shard of the weights. The params are a lower bound.</source>
        <translation>Das Modul tauscht Daten mit anderen Rängen aus und hält womöglich nur einen Teil der Gewichte. Die Parameter sind eine Untergrenze.</translation>
    </message>
    <message>
        <source>The module launches kernels outside PyTorch&apos;s operators: {}. Their work is not counted, so the totals are lower bounds.</source>
        <translation>Das Modul startet Kernel außerhalb von PyTorchs Operatoren: {0}. Ihre Arbeit wird nicht gezählt, daher sind die Summen Untergrenzen.</translation>
    </message>
    <message>
        <source>The module reads results that no operator made, as from NumPy, another thread or optimized TorchScript. That work is not counted, so the totals are lower bounds.</source>
        <translation>Das Modul liest Ergebnisse, die kein Operator erzeugt hat, etwa aus NumPy, einem anderen Thread oder optimiertem TorchScript. Diese Arbeit wird nicht gezählt, daher sind die Summen Untergrenzen.</translation>
    </message>
    <message>
        <source>The module replays a CUDA graph. Its work is not counted, so the totals are lower bounds.</source>
        <translation>Das Modul spielt einen CUDA-Graphen ab. Dessen Arbeit wird nicht gezählt, daher sind die Summen Untergrenzen.</translation>
    </message>
    <message>
        <source>The nodes add up to {}, but a run without the profiler takes {}. The profiler&apos;s overhead inflates the times of small nodes.</source>
        <translation>Die Knoten ergeben zusammen {0}, ein Lauf ohne Profiler dauert aber {1}. Der Overhead des Profilers erhöht die Zeiten kleiner Knoten.</translation>
    </message>
    <message>
        <source>The outputs differ.</source>
        <translation>Die Ausgaben weichen ab.</translation>
    </message>
    <message>
        <source>The predicted range is wider, since only single operators, or other kinds of model, were measured on the {}.</source>
        <translation>Die vorhergesagte Spanne ist breiter, da auf der {0} nur einzelne Operatoren oder andere Modellarten gemessen wurden.</translation>
    </message>
    <message>
        <source>The predicted range is wider, since the batch is smaller than those of the measured models: {} of the GPU&apos;s time is in short kernels.</source>
        <translation>Die vorhergesagte Spanne ist breiter, da der Batch kleiner ist als bei den gemessenen Modellen: {0} der GPU-Zeit entfallen auf kurze Kernel.</translation>
    </message>
    <message>
        <source>The predicted range is wider, since {} of the GPU&apos;s time is in kernels that were not measured on the {} in this number format.</source>
        <translation>Die vorhergesagte Spanne ist breiter, da {0} der GPU-Zeit auf Kernel entfallen, die auf der {1} in diesem Zahlenformat nicht gemessen wurden.</translation>
    </message>
    <message>
        <source>The profiler stops when its buffers are full. Profile fewer layers or a shorter sequence.</source>
        <translation>Der Profiler hört auf, wenn seine Puffer voll sind. Messen Sie weniger Layer oder eine kürzere Sequenz.</translation>
    </message>
    <message>
        <source>The prompt fits the {} only with chunked prefill. The time to the first token assumes a single pass.</source>
        <translation>Der Prompt passt nur mit stückweisem Prefill auf die {0}. Die Zeit bis zum ersten Token nimmt einen einzigen Durchlauf an.</translation>
    </message>
    <message>
        <source>The run is host-bound. The GPU alone takes {} for A, and {} for B.</source>
        <translation>Der Host begrenzt den Lauf. Die GPU allein braucht {0} für A und {1} für B.</translation>
    </message>
    <message>
        <source>The runtime ran {} on the CPU, taking {} in total.</source>
        <translation>Die Laufzeit führte {0} auf der CPU aus, insgesamt {1}.</translation>
    </message>
    <message>
        <source>The setting {} differs from layer to layer, which LayerHeat does not support.</source>
        <translation>Die Einstellung {0} ist von Layer zu Layer verschieden, was LayerHeat nicht unterstützt.</translation>
    </message>
    <message>
        <source>The setting {} is {}. That changes the counts, and LayerHeat does not support it.</source>
        <translation>Die Einstellung {0} ist {1}. Das ändert die Zahlen und wird von LayerHeat nicht unterstützt.</translation>
    </message>
    <message>
        <source>The time was taken without the profiler ({}).</source>
        <translation>Die Zeit wurde ohne Profiler gemessen ({0}).</translation>
    </message>
    <message>
        <source>The timings are from different devices, {} and {}, so part of the difference comes from the hardware.</source>
        <translation>Die Zeiten stammen von verschiedenen Geräten, {0} und {1}, daher geht ein Teil des Unterschieds auf die Hardware zurück.</translation>
    </message>
    <message>
        <source>The timings are out of date. Profile again to fill this chart.</source>
        <translation>Die Zeiten sind veraltet. Messen Sie erneut, um dieses Diagramm zu füllen.</translation>
    </message>
    <message>
        <source>The total includes {} that no node reads: {}.</source>
        <translation>Die Summe enthält {0}, die kein Knoten liest: {1}.</translation>
    </message>
    <message>
        <source>The trace has no layer for {} of the model&apos;s MACs, in {}.</source>
        <translation>Der Trace hat keine Schicht für {0} der MACs des Modells, in {1}.</translation>
    </message>
    <message>
        <source>The trace has no types for cat and stack, so each is assumed to have the previous node&apos;s type.</source>
        <translation>Der Trace hat keine Typen für cat und stack, daher wird jeweils der Typ des vorigen Knotens angenommen.</translation>
    </message>
    <message>
        <source>The trace has only kernels and no operators, so costs and modules are unknown.</source>
        <translation>Der Trace hat nur Kernel und keine Operatoren, daher sind Kosten und Module unbekannt.</translation>
    </message>
    <message>
        <source>The trace has {} MACs, and the model has {}.</source>
        <translation>Der Trace hat {0} MACs, das Modell {1}.</translation>
    </message>
    <message>
        <source>The trace has {} convolution, matmul or attention layers, and the model has {}.</source>
        <translation>Der Trace hat {0} Faltungs-, Matrixprodukt- oder Attention-Schichten, das Modell {1}.</translation>
    </message>
    <message>
        <source>The trace holds {} ranks: {}. These figures are for rank {}.</source>
        <translation>Der Trace enthält {0} Ränge: {1}. Diese Zahlen gelten für Rang {2}.</translation>
    </message>
    <message>
        <source>The trace is too large: steps × nodes is past the limit of {}.</source>
        <translation>Der Trace ist zu groß: Schritte × Knoten überschreitet die Grenze von {0}.</translation>
    </message>
    <message>
        <source>The trace lacks some events, so some time is missing.</source>
        <translation>Dem Trace fehlen Ereignisse, daher fehlt ein Teil der Zeit.</translation>
    </message>
    <message>
        <source>The trace lacks the kernels of a replayed CUDA graph. The totals are lower bounds, and that work looks like idle time.</source>
        <translation>Dem Trace fehlen die Kernel eines abgespielten CUDA-Graphen. Die Summen sind Untergrenzen, und diese Arbeit sieht aus wie Leerlauf.</translation>
    </message>
    <message>
        <source>The trace was recorded with other input sizes, or from another model.</source>
        <translation>Der Trace wurde mit anderen Eingabegrößen oder von einem anderen Modell aufgezeichnet.</translation>
    </message>
    <message>
        <source>The two latencies differ by less than the prediction&apos;s margin of error.</source>
        <translation>Die beiden Latenzen unterscheiden sich um weniger als die Fehlerspanne der Vorhersage.</translation>
    </message>
    <message>
        <source>The type of the weights or cache can be changed only for a language model&apos;s folder or a GGUF file.</source>
        <translation>Der Typ von Gewichten oder Cache lässt sich nur für den Ordner eines Sprachmodells oder eine GGUF-Datei ändern.</translation>
    </message>
    <message>
        <source>The {} has no tensor cores for bf16, so bf16 runs at the speed of fp32. Choose fp16 instead.</source>
        <translation>Die {0} hat keine Tensor-Kerne für bf16, daher läuft bf16 so schnell wie fp32. Wählen Sie stattdessen fp16.</translation>
    </message>
    <message>
        <source>There is no result for batch size {}.</source>
        <translation>Für die Batchgröße {0} gibt es kein Ergebnis.</translation>
    </message>
    <message>
        <source>There is no result for {} = {}.</source>
        <translation>Für {0} = {1} gibt es kein Ergebnis.</translation>
    </message>
    <message>
        <source>These times have no timeline. Profile the model, or open a trace from torch.profiler or ONNX Runtime.</source>
        <translation>Diese Zeiten haben keine Zeitleiste. Messen Sie das Modell, oder öffnen Sie einen Trace von torch.profiler oder ONNX Runtime.</translation>
    </message>
    <message>
        <source>This chart needs a language model with a KV cache.</source>
        <translation>Dieses Diagramm braucht ein Sprachmodell mit KV-Cache.</translation>
    </message>
    <message>
        <source>This configuration is not valid JSON, at line {}: {}</source>
        <translation>Diese Konfiguration ist kein gültiges JSON, in Zeile {0}: {1}</translation>
    </message>
    <message>
        <source>This file is a trace. Another trace can only be added to a model.</source>
        <translation>Diese Datei ist ein Trace. Ein weiterer Trace lässt sich nur einem Modell hinzufügen.</translation>
    </message>
    <message>
        <source>This file is not a JSON object that describes a GPU.</source>
        <translation>Diese Datei ist kein JSON-Objekt, das eine GPU beschreibt.</translation>
    </message>
    <message>
        <source>This file is not a trace, so a step, rank or layer file does not apply.</source>
        <translation>Diese Datei ist kein Trace, daher sind Schritt, Rang und Schichtendatei nicht anwendbar.</translation>
    </message>
    <message>
        <source>This file is one of {} parts, and the others cannot be found from its name.</source>
        <translation>Diese Datei ist einer von {0} Teilen, und die anderen lassen sich über ihren Namen nicht finden.</translation>
    </message>
    <message>
        <source>This is based on a prediction.</source>
        <translation>Das beruht auf einer Vorhersage.</translation>
    </message>
    <message>
        <source>This is gzipped JSON, but not a trace from {}.</source>
        <translation>Dies ist JSON im gzip-Format, aber kein Trace von {0}.</translation>
    </message>
    <message>
        <source>This is not a .npy or .npz file.</source>
        <translation>Dies ist keine .npy- oder .npz-Datei.</translation>
    </message>
    <message>
        <source>This is not a trace from {}.</source>
        <translation>Dies ist kein Trace von {0}.</translation>
    </message>
    <message>
        <source>This is not valid JSON in UTF-8, at byte {}.</source>
        <translation>Dies ist kein gültiges JSON in UTF-8, bei Byte {0}.</translation>
    </message>
    <message>
        <source>This metric is zero or unknown for every layer.</source>
        <translation>Diese Metrik ist für jeden Layer null oder unbekannt.</translation>
    </message>
    <message>
        <source>This model is counted from its configuration, and cannot be run.</source>
        <translation>Dieses Modell wird aus seiner Konfiguration gezählt und lässt sich nicht ausführen.</translation>
    </message>
    <message>
        <source>This pass ends at {} tokens, past the model&apos;s maximum context of {}.</source>
        <translation>Dieser Durchlauf endet bei {0} Token, jenseits des maximalen Kontexts des Modells von {1}.</translation>
    </message>
    <message>
        <source>This run may be host-bound, so the predicted range is wider. The host launches about {} kernels, at {} each ({} to {}, depending on the CPU). CUDA graphs or an inference server would remove that overhead.</source>
        <translation>Der Host kann diesen Lauf begrenzen, daher ist die vorhergesagte Spanne breiter. Er startet etwa {0} Kernel zu je {1} (je nach CPU {2} bis {3}). CUDA-Graphen oder ein Inferenzserver würden diesen Overhead beseitigen.</translation>
    </message>
    <message>
        <source>Time per run</source>
        <translation>Zeit je Lauf</translation>
    </message>
    <message>
        <source>To count inference, call eval() first.</source>
        <translation>Um die Inferenz zu zählen, rufen Sie zuerst eval() auf.</translation>
    </message>
    <message>
        <source>To see the modules of eager code, record it with with_stack=True.</source>
        <translation>Um die Module von Eager-Code zu sehen, zeichnen Sie mit with_stack=True auf.</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>Token/s</translation>
    </message>
    <message>
        <source>Trust</source>
        <translation>Verlässlichkeit</translation>
    </message>
    <message>
        <source>Type real values under Inputs, or start LayerHeat with --data.</source>
        <translation>Geben Sie echte Werte unter „Eingaben“ ein, oder starten Sie LayerHeat mit --data.</translation>
    </message>
    <message>
        <source>Under Profile Settings, set the precision to fp32 or &quot;As in the file&quot;.</source>
        <translation>Stellen Sie die Präzision in den Messeinstellungen auf fp32 oder „Wie in der Datei“.</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>Unbekannt</translation>
    </message>
    <message>
        <source>Use an adapter that was trained for this model, or move it out of the folder.</source>
        <translation>Verwenden Sie einen für dieses Modell trainierten Adapter, oder verschieben Sie ihn aus dem Ordner.</translation>
    </message>
    <message>
        <source>Use smaller inputs, or raise LAYERHEAT_MEMORY_LIMIT (in MiB).</source>
        <translation>Verwenden Sie kleinere Eingaben, oder erhöhen Sie LAYERHEAT_MEMORY_LIMIT (in MiB).</translation>
    </message>
    <message>
        <source>Use smaller inputs.</source>
        <translation>Verwenden Sie kleinere Eingaben.</translation>
    </message>
    <message>
        <source>Use the configuration and weights of the same model. To count an edited configuration, save it as a JSON file with another name.</source>
        <translation>Verwenden Sie Konfiguration und Gewichte desselben Modells. Um eine bearbeitete Konfiguration zu zählen, speichern Sie sie als JSON-Datei mit anderem Namen.</translation>
    </message>
    <message>
        <source>What bounds it is unknown.</source>
        <translation>Der Engpass ist unbekannt.</translation>
    </message>
    <message>
        <source>Where the trace has {}, the model has {}.</source>
        <translation>Wo der Trace {0} hat, hat das Modell {1}.</translation>
    </message>
    <message>
        <source>With CPU under Device, a different LibTorch is used, which may be newer.</source>
        <translation>Mit CPU unter „Gerät“ wird ein anderes LibTorch verwendet, das neuer sein kann.</translation>
    </message>
    <message>
        <source>Without the layer file, each layer&apos;s precision and tactic are unknown, so there is no roofline.</source>
        <translation>Ohne die Schichtendatei sind Präzision und Taktik jeder Schicht unbekannt, daher gibt es keine Roofline.</translation>
    </message>
    <message>
        <source>Work of unknown cost is left out, so the predicted latency is a lower bound.</source>
        <translation>Arbeit mit unbekannten Kosten fehlt, daher ist die vorhergesagte Latenz eine Untergrenze.</translation>
    </message>
    <message>
        <source>Work that was launched outside any step is left out: {}.</source>
        <translation>Arbeit, die außerhalb aller Schritte gestartet wurde, fehlt: {0}.</translation>
    </message>
    <message>
        <source>a Zstandard archive</source>
        <translation>ein Zstandard-Archiv</translation>
    </message>
    <message>
        <source>float32 or TF32</source>
        <translation>float32 oder TF32</translation>
    </message>
    <message>
        <source>transformers built this folder&apos;s model on the meta device. It is counted in eager mode, and not as a server runs it. No code in the folder was run.</source>
        <translation>transformers hat das Modell dieses Ordners auf dem Meta-Gerät gebaut. Es wird im Eager-Modus gezählt, nicht so, wie ein Server es ausführt. Kein Code aus dem Ordner wurde ausgeführt.</translation>
    </message>
    <message>
        <source>unknown or too large for 64 bits</source>
        <translation>unbekannt oder zu groß für 64 Bit</translation>
    </message>
    <message>
        <source>{} MACs</source>
        <translation>{0} MACs</translation>
    </message>
    <message>
        <source>{} active per token</source>
        <translation>{0} aktiv je Token</translation>
    </message>
    <message>
        <source>{} at the peak: weights {}, gradients {}, activations {}</source>
        <translation>{0} an der Spitze: Gewichte {1}, Gradienten {2}, Aktivierungen {3}</translation>
    </message>
    <message>
        <source>{} does not fit its GPU&apos;s memory.</source>
        <translation>{0} passt nicht in den Speicher seiner GPU.</translation>
    </message>
    <message>
        <source>{} elements that are stored, but are not params</source>
        <translation>{} gespeicherte Elemente, die keine Parameter sind</translation>
    </message>
    <message>
        <source>{} is {}</source>
        <translation>{0} ist {1}</translation>
    </message>
    <message>
        <source>{} is {} in the trace, but {} in the model.</source>
        <translation>{0} ist im Trace {1}, im Modell aber {2}.</translation>
    </message>
    <message>
        <source>{} of it is GPU idle time</source>
        <translation>{0} davon ist Leerlauf der GPU</translation>
    </message>
    <message>
        <source>{} of it is between operators</source>
        <translation>{0} davon liegen zwischen Operatoren</translation>
    </message>
    <message>
        <source>{} of it is copies and casts</source>
        <translation>{0} davon sind Kopien und Casts</translation>
    </message>
    <message>
        <source>{} of it is in {}</source>
        <translation>{0} davon in {1}</translation>
    </message>
    <message>
        <source>{} of stored tensors belong to no known layer, and are not counted: {}.</source>
        <translation>{0} an gespeicherten Tensoren gehören zu keinem bekannten Layer und werden nicht gezählt: {1}.</translation>
    </message>
    <message>
        <source>{} of the run</source>
        <translation>{0} des Laufs</translation>
    </message>
    <message>
        <source>{} of the time in {} was matched to this model&apos;s nodes.</source>
        <translation>{0} der Zeit in {1} wurden den Knoten dieses Modells zugeordnet.</translation>
    </message>
    <message>
        <source>{} of this is counted twice, as it ran in parallel</source>
        <translation>{} davon liefen parallel und sind doppelt gezählt</translation>
    </message>
    <message>
        <source>{} saved for the backward pass</source>
        <translation>{0} für den Rückwärtsdurchlauf behalten</translation>
    </message>
    <message>
        <source>{} smaller parts</source>
        <translation>{0} kleinere Teile</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>Die Datei ist leer.</translation>
    </message>
    <message>
        <source>The outputs agree.</source>
        <translation>Die Ausgaben stimmen überein.</translation>
    </message>
    <message>
        <source>Update the driver.</source>
        <translation>Aktualisieren Sie den Treiber.</translation>
    </message>
    <message>
        <source>Use smaller sizes.</source>
        <translation>Verwenden Sie kleinere Größen.</translation>
    </message>
    <message>
        <source>a TensorFlow graph</source>
        <translation>ein TensorFlow-Graph</translation>
    </message>
    <message>
        <source>This is a folder.</source>
        <translation>Das ist ein Ordner.</translation>
    </message>
    <message>
        <source>Update LayerHeat.</source>
        <translation>Aktualisieren Sie LayerHeat.</translation>
    </message>
    <message>
        <source>it has no version</source>
        <translation>sie hat keine Version</translation>
    </message>
    <message>
        <source>(unused weights)</source>
        <translation>(ungenutzte Gewichte)</translation>
    </message>
    <message>
        <source>Export it again.</source>
        <translation>Exportieren Sie es erneut.</translation>
    </message>
    <message>
        <source>Check the disk.</source>
        <translation>Prüfen Sie den Datenträger.</translation>
    </message>
    <message>
        <source>The ONNX reader</source>
        <translation>Der ONNX-Leser</translation>
    </message>
    <message>
        <source>Out of memory.</source>
        <translation>Nicht genug Speicher.</translation>
    </message>
    <message>
        <source>a PDF document</source>
        <translation>ein PDF-Dokument</translation>
    </message>
    <message>
        <source>a gzip archive</source>
        <translation>ein gzip-Archiv</translation>
    </message>
    <message>
        <source>Give it once.</source>
        <translation>Geben Sie sie nur einmal an.</translation>
    </message>
    <message>
        <source>&quot;FLOPs&quot; {}, params {}</source>
        <translation>„FLOPs“ {0}, Parameter {1}</translation>
    </message>
    <message>
        <source>1 run</source>
        <translation>1 Lauf</translation>
    </message>
    <message>
        <source>1 warm-up run</source>
        <translation>1 Aufwärmlauf</translation>
    </message>
    <message>
        <source>A&apos;s times are {} and B&apos;s are {}.</source>
        <translation>Die Zeiten von A sind {0}, die von B {1}.</translation>
    </message>
    <message>
        <source>Clear the sweep under Profile Settings.</source>
        <translation>Leeren Sie die Messreihe in den Messeinstellungen.</translation>
    </message>
    <message>
        <source>Correct it there. If it is in UTF-16, as PowerShell writes it, save it as UTF-8.</source>
        <translation>Korrigieren Sie es dort. Falls die Datei in UTF-16 ist, wie PowerShell sie schreibt, speichern Sie sie als UTF-8.</translation>
    </message>
    <message>
        <source>Cosine similarity is {}, and signal-to-noise {}.</source>
        <translation>Die Kosinus-Ähnlichkeit ist {0}, der Signal-Rausch-Abstand {1}.</translation>
    </message>
    <message>
        <source>End the file&apos;s name in .csv, .json, .md, .html or .txt.</source>
        <translation>Lassen Sie den Dateinamen auf .csv, .json, .md, .html oder .txt enden.</translation>
    </message>
    <message>
        <source>End the file&apos;s name in .svg, .pdf or .png.</source>
        <translation>Lassen Sie den Dateinamen auf .svg, .pdf oder .png enden.</translation>
    </message>
    <message>
        <source>Export the model with that axis dynamic, or clear the sweep under Profile Settings.</source>
        <translation>Exportieren Sie das Modell mit dieser Achse als dynamisch, oder leeren Sie die Messreihe in den Messeinstellungen.</translation>
    </message>
    <message>
        <source>Neither is faster: the two do the same work, and what differs is within noise.</source>
        <translation>Keines ist schneller: Beide leisten dieselbe Arbeit, und der Unterschied liegt im Rauschen.</translation>
    </message>
    <message>
        <source>No activation has a known size.</source>
        <translation>Keine Aktivierung hat eine bekannte Größe.</translation>
    </message>
    <message>
        <source>ONNX Runtime {} is too old.</source>
        <translation>ONNX Runtime {0} ist zu alt.</translation>
    </message>
    <message>
        <source>The GPU&apos;s {} must be a number from {} to {}.</source>
        <translation>{} der GPU muss eine Zahl von {} bis {} sein.</translation>
    </message>
    <message>
        <source>The GPU&apos;s {} must be text.</source>
        <translation>{} der GPU muss Text sein.</translation>
    </message>
    <message>
        <source>The trace holds no operators or kernels in any step.</source>
        <translation>Der Trace enthält in keinem Schritt Operatoren oder Kernel.</translation>
    </message>
    <message>
        <source>The work is spread over {} GPUs. Idle is the time in which none of them works.</source>
        <translation>Die Arbeit ist auf {0} GPUs verteilt. Leerlauf ist die Zeit, in der keine von ihnen arbeitet.</translation>
    </message>
    <message>
        <source>This configuration nests deeper than the limit of {} levels.</source>
        <translation>Diese Konfiguration ist tiefer verschachtelt als die Obergrenze von {0} Ebenen.</translation>
    </message>
    <message>
        <source>This file holds no layer of the model in the config.json beside it.</source>
        <translation>Diese Datei enthält keine Schicht des Modells aus der config.json daneben.</translation>
    </message>
    <message>
        <source>Type its shapes under Inputs, or clear the sweep under Profile Settings.</source>
        <translation>Geben Sie seine Shapes unter „Eingaben“ ein, oder leeren Sie die Messreihe in den Messeinstellungen.</translation>
    </message>
    <message>
        <source>a Keras model</source>
        <translation>ein Keras-Modell</translation>
    </message>
    <message>
        <source>a NumPy array</source>
        <translation>ein NumPy-Array</translation>
    </message>
    <message>
        <source>a tar archive</source>
        <translation>ein tar-Archiv</translation>
    </message>
    <message>
        <source>an output error is out of range</source>
        <translation>ein Ausgabefehler liegt außerhalb des Wertebereichs</translation>
    </message>
    <message>
        <source>an xz archive</source>
        <translation>ein xz-Archiv</translation>
    </message>
    <message>
        <source>at a context of {}</source>
        <translation>bei einem Kontext von {0}</translation>
    </message>
    <message>
        <source>attention with one query</source>
        <translation>Attention mit einer Query</translation>
    </message>
    <message>
        <source>avoidable time</source>
        <translation>vermeidbare Zeit</translation>
    </message>
    <message>
        <source>batched matmul</source>
        <translation>Batch-Matrixprodukt</translation>
    </message>
    <message>
        <source>busy machine</source>
        <translation>Rechner ausgelastet</translation>
    </message>
    <message>
        <source>convolution with few channels</source>
        <translation>Faltung mit wenigen Kanälen</translation>
    </message>
    <message>
        <source>depthwise convolution larger than 3×3</source>
        <translation>Depthwise-Faltung größer als 3×3</translation>
    </message>
    <message>
        <source>for a 1×1 image</source>
        <translation>für ein Bild von 1×1</translation>
    </message>
    <message>
        <source>for assumed input sizes</source>
        <translation>Eingabegrößen angenommen</translation>
    </message>
    <message>
        <source>incomplete</source>
        <translation>unvollständig</translation>
    </message>
    <message>
        <source>it is a numeric tensor in only one model</source>
        <translation>es ist nur in einem Modell ein numerischer Tensor</translation>
    </message>
    <message>
        <source>it is not a numeric tensor</source>
        <translation>es ist kein numerischer Tensor</translation>
    </message>
    <message>
        <source>it is not a safetensors header</source>
        <translation>es ist kein safetensors-Header</translation>
    </message>
    <message>
        <source>it is truncated</source>
        <translation>er ist abgeschnitten</translation>
    </message>
    <message>
        <source>it runs at the device&apos;s peak speed</source>
        <translation>läuft mit der Spitzenleistung des Geräts</translation>
    </message>
    <message>
        <source>its step is 0</source>
        <translation>seine Schrittweite ist 0</translation>
    </message>
    <message>
        <source>(no module)</source>
        <translation>(kein Modul)</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>Abgebrochen.</translation>
    </message>
    <message>
        <source>a picture</source>
        <translation>ein Bild</translation>
    </message>
    <message>
        <source>needs {} of {}</source>
        <translation>braucht {0} von {1}</translation>
    </message>
    <message>
        <source>no inputs</source>
        <translation>keine Eingaben</translation>
    </message>
    <message>
        <source>noisy</source>
        <translation>verrauscht</translation>
    </message>
    <message>
        <source>one of {} identical blocks</source>
        <translation>einer von {0} gleichen Blöcken</translation>
    </message>
    <message>
        <source>skinny matmul</source>
        <translation>schmales Matrixprodukt</translation>
    </message>
    <message>
        <source>sparse matmul</source>
        <translation>dünnbesetztes Matrixprodukt</translation>
    </message>
    <message>
        <source>the machine was busy</source>
        <translation>der Rechner war ausgelastet</translation>
    </message>
    <message>
        <source>the model</source>
        <translation>dem Modell</translation>
    </message>
    <message>
        <source>1 number</source>
        <translation>1 Zahl</translation>
    </message>
    <message>
        <source>1 thread</source>
        <translation>1 Thread</translation>
    </message>
    <message>
        <source>any size</source>
        <translation>beliebig</translation>
    </message>
    <message>
        <source>1 input</source>
        <translation>1 Eingabe</translation>
    </message>
    <message>
        <source>1 param</source>
        <translation>1 Parameter</translation>
    </message>
    <message>
        <source>time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>1 node</source>
        <translation>1 Knoten</translation>
    </message>
    <message>
        <source>1 GPU</source>
        <translation>1 GPU</translation>
    </message>
</context>
<context>
    <name>OverviewChart</name>
    <message>
        <source>Layers with no %1</source>
        <translation>Schichten ohne %1</translation>
    </message>
    <message>
        <source>In the order of execution</source>
        <translation>In der Reihenfolge der Ausführung</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Anteil</translation>
    </message>
</context>
<context>
    <name>Term</name>
    <message>
        <source>activation</source>
        <translation>Aktivierung</translation>
    </message>
    <message>
        <source>added</source>
        <translation>hinzugefügt</translation>
    </message>
    <message>
        <source>another kernel</source>
        <translation>anderer Kernel</translation>
    </message>
    <message>
        <source>another precision</source>
        <translation>andere Präzision</translation>
    </message>
    <message>
        <source>attention</source>
        <translation>Attention</translation>
    </message>
    <message>
        <source>between nodes</source>
        <translation>zwischen Knoten</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>rückwärts</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>Kommunikation</translation>
    </message>
    <message>
        <source>forward</source>
        <translation>vorwärts</translation>
    </message>
    <message>
        <source>optimizer</source>
        <translation>Optimierer</translation>
    </message>
    <message>
        <source>buffer</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>cast</source>
        <translation>Typumwandlung</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>geändert</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>Rechenleistung</translation>
    </message>
    <message>
        <source>constant</source>
        <translation>Konstante</translation>
    </message>
    <message>
        <source>control</source>
        <translation>Kontrollfluss</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>Faltung</translation>
    </message>
    <message>
        <source>copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>cpu fallback</source>
        <translation>CPU-Fallback</translation>
    </message>
    <message>
        <source>elementwise</source>
        <translation>elementweise</translation>
    </message>
    <message>
        <source>embedding</source>
        <translation>Embedding</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>fusioniert</translation>
    </message>
    <message>
        <source>gained fusion</source>
        <translation>zusätzliche Fusion</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>Leerlauf</translation>
    </message>
    <message>
        <source>imported</source>
        <translation>importiert</translation>
    </message>
    <message>
        <source>input</source>
        <translation>Eingabe</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>Kernelstart</translation>
    </message>
    <message>
        <source>launch overhead</source>
        <translation>Startaufwand</translation>
    </message>
    <message>
        <source>layout conversion</source>
        <translation>Layout-Umwandlung</translation>
    </message>
    <message>
        <source>layout</source>
        <translation>Layout</translation>
    </message>
    <message>
        <source>another layout</source>
        <translation>anderes Layout</translation>
    </message>
    <message>
        <source>cache</source>
        <translation>Cache</translation>
    </message>
    <message>
        <source>faster than predicted</source>
        <translation>schneller als vorhergesagt</translation>
    </message>
    <message>
        <source>slower than predicted</source>
        <translation>langsamer als vorhergesagt</translation>
    </message>
    <message>
        <source>less work</source>
        <translation>weniger Arbeit</translation>
    </message>
    <message>
        <source>lost fusion</source>
        <translation>verlorene Fusion</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>gemessen</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>more work</source>
        <translation>mehr Arbeit</translation>
    </message>
    <message>
        <source>movement</source>
        <translation>Datenbewegung</translation>
    </message>
    <message>
        <source>nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>no time</source>
        <translation>keine Zeit</translation>
    </message>
    <message>
        <source>norm</source>
        <translation>Normalisierung</translation>
    </message>
    <message>
        <source>not run</source>
        <translation>nicht ausgeführt</translation>
    </message>
    <message>
        <source>other layers</source>
        <translation>übrige Layer</translation>
    </message>
    <message>
        <source>overlap</source>
        <translation>Überlappung</translation>
    </message>
    <message>
        <source>param</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>pool</source>
        <translation>Pooling</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>vorhergesagt</translation>
    </message>
    <message>
        <source>product</source>
        <translation>Matrixprodukt</translation>
    </message>
    <message>
        <source>profiler</source>
        <translation>Profiler</translation>
    </message>
    <message>
        <source>recurrent</source>
        <translation>rekurrent</translation>
    </message>
    <message>
        <source>reduction</source>
        <translation>Reduktion</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>entfernt</translation>
    </message>
    <message>
        <source>resample</source>
        <translation>Resampling</translation>
    </message>
    <message>
        <source>same</source>
        <translation>gleich</translation>
    </message>
    <message>
        <source>selection</source>
        <translation>Auswahl</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>transform</source>
        <translation>Transformation</translation>
    </message>
    <message>
        <source>unattributed</source>
        <translation>nicht zugeordnet</translation>
    </message>
    <message>
        <source>unexplained</source>
        <translation>ungeklärt</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>view</source>
        <translation>View</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
</context>
<context>
    <name>TimeChart</name>
    <message>
        <source>nodes of unknown cost</source>
        <translation>Knoten mit unbekannten Kosten</translation>
    </message>
    <message>
        <source>%1-bound nodes</source>
        <translation>Knoten, begrenzt durch: %1</translation>
    </message>
</context>
<context>
    <name>layerheat::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>layerheat::BaseWindow</name>
    <message>
        <source>Wrote %1</source>
        <translation>%1 geschrieben</translation>
    </message>
    <message>
        <source>Export &amp;Picture…</source>
        <translation>B&amp;ild exportieren…</translation>
    </message>
    <message>
        <source>Copied the picture</source>
        <translation>Das Bild wurde kopiert</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>&amp;Schließen</translation>
    </message>
    <message>
        <source>&amp;Open</source>
        <translation>Ö&amp;ffnen</translation>
    </message>
    <message>
        <source>C&amp;lose %1</source>
        <translation>%1 sch&amp;ließen</translation>
    </message>
    <message>
        <source>Copy the &amp;Name</source>
        <translation>&amp;Namen kopieren</translation>
    </message>
    <message>
        <source>Lo&amp;g Scale</source>
        <translation>Lo&amp;garithmische Skala</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>&amp;Vergrößern</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>Ver&amp;kleinern</translation>
    </message>
    <message>
        <source>Zoom to &amp;Fit</source>
        <translation>&amp;Einpassen</translation>
    </message>
    <message>
        <source>Open &amp;All Modules</source>
        <translation>Alle Module &amp;aufklappen</translation>
    </message>
    <message>
        <source>C&amp;lose All Modules</source>
        <translation>Alle Module &amp;zuklappen</translation>
    </message>
    <message>
        <source>Fold &amp;Shape Arithmetic</source>
        <translation>&amp;Shape-Arithmetik ausblenden</translation>
    </message>
    <message>
        <source>Left to &amp;Right</source>
        <translation>Von links nach &amp;rechts</translation>
    </message>
    <message>
        <source>&amp;Minimap</source>
        <translation>&amp;Minimap</translation>
    </message>
</context>
<context>
    <name>layerheat::BatchChart</name>
    <message>
        <source>Batch size</source>
        <translation>Batchgröße</translation>
    </message>
    <message>
        <source>Samples per second</source>
        <translation>Samples pro Sekunde</translation>
    </message>
    <message>
        <source>Latency, with p5 to p95</source>
        <translation>Latenz, mit p5 bis p95</translation>
    </message>
    <message>
        <source>At %1: %2, or %3 samples per second</source>
        <translation>Bei %1: %2, oder %3 Samples pro Sekunde</translation>
    </message>
</context>
<context>
    <name>layerheat::CardStrip</name>
    <message>
        <source>The inspector lists the other notes.</source>
        <translation>Der Inspektor zeigt die übrigen Hinweise.</translation>
    </message>
    <message>
        <source>Set Sizes</source>
        <translation>Größen setzen</translation>
    </message>
    <message>
        <source>1 note</source>
        <translation>1 Hinweis</translation>
    </message>
    <message>
        <source>%1 notes</source>
        <translation>%1 Hinweise</translation>
    </message>
    <message>
        <source>Measure its time</source>
        <translation>Zeit messen</translation>
    </message>
</context>
<context>
    <name>layerheat::ChartPanel</name>
    <message>
        <source>Profile</source>
        <translation>Messen</translation>
    </message>
    <message>
        <source>Choose Sizes…</source>
        <translation>Größen wählen…</translation>
    </message>
</context>
<context>
    <name>layerheat::ChartView</name>
    <message>
        <source>Export…</source>
        <translation>Exportieren…</translation>
    </message>
</context>
<context>
    <name>layerheat::CompareWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>Open as &amp;A…</source>
        <translation>Als &amp;A öffnen…</translation>
    </message>
    <message>
        <source>Choose Model A</source>
        <translation>Modell A wählen</translation>
    </message>
    <message>
        <source>Open as &amp;B…</source>
        <translation>Als &amp;B öffnen…</translation>
    </message>
    <message>
        <source>Choose Model B</source>
        <translation>Modell B wählen</translation>
    </message>
    <message>
        <source>&amp;Swap A and B</source>
        <translation>A und B &amp;tauschen</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>&amp;Neu laden</translation>
    </message>
    <message>
        <source>Saved comparison</source>
        <translation>Gespeicherter Vergleich</translation>
    </message>
    <message>
        <source>&amp;Inspect This Model, with Its Weights</source>
        <translation>Dieses Modell mit seinen Gewichten &amp;untersuchen</translation>
    </message>
    <message>
        <source>Sa&amp;ve Comparison…</source>
        <translation>Vergleich s&amp;peichern…</translation>
    </message>
    <message>
        <source>&amp;Export CSV…</source>
        <translation>CSV &amp;exportieren…</translation>
    </message>
    <message>
        <source>Export Re&amp;port…</source>
        <translation>Be&amp;richt exportieren…</translation>
    </message>
    <message>
        <source>Export &amp;Waterfall…</source>
        <translation>&amp;Wasserfall exportieren…</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>S&amp;chließen</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>&amp;Modell</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>&amp;Messen</translation>
    </message>
    <message>
        <source>Compare &amp;Outputs</source>
        <translation>&amp;Ausgaben prüfen</translation>
    </message>
    <message>
        <source>Profile &amp;Settings…</source>
        <translation>Me&amp;sseinstellungen…</translation>
    </message>
    <message>
        <source>&amp;Discard the Profile</source>
        <translation>Messung ver&amp;werfen</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>&amp;Gehe zu</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>&amp;Suchen</translation>
    </message>
    <message>
        <source>&amp;Next Match</source>
        <translation>&amp;Nächster Treffer</translation>
    </message>
    <message>
        <source>Pre&amp;vious Match</source>
        <translation>Vorheriger &amp;Treffer</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>&amp;Design</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>Werkzeugleiste</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Signal-to-noise</source>
        <translation>Signal-Rausch-Abstand</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>Skala</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>Differenz</translation>
    </message>
    <message>
        <source>Shared scale</source>
        <translation>Eine Skala</translation>
    </message>
    <message>
        <source>The outputs have not been compared.</source>
        <translation>Die Ausgaben wurden noch nicht verglichen.</translation>
    </message>
    <message>
        <source>Compare Outputs</source>
        <translation>Ausgaben prüfen</translation>
    </message>
    <message>
        <source>Latency has not been measured for these inputs.</source>
        <translation>Für diese Eingaben wurde die Latenz noch nicht gemessen.</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Messen</translation>
    </message>
    <message>
        <source>Inspector A</source>
        <translation>Inspektor A</translation>
    </message>
    <message>
        <source>Inspector B</source>
        <translation>Inspektor B</translation>
    </message>
    <message>
        <source>Profile Again</source>
        <translation>Erneut messen</translation>
    </message>
</context>
<context>
    <name>layerheat::ContextChart</name>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV-Cache</translation>
    </message>
    <message>
        <source>Activations: unknown</source>
        <translation>Aktivierungen: unbekannt</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>Aktivierungen</translation>
    </message>
    <message>
        <source>Tokens in the prompt</source>
        <translation>Token im Prompt</translation>
    </message>
    <message>
        <source>Tokens in the cache</source>
        <translation>Token im Cache</translation>
    </message>
    <message>
        <source>%1, without the server&apos;s own memory</source>
        <translation>%1, ohne den Speicher des Servers selbst</translation>
    </message>
    <message>
        <source>At %1 tokens: %2
Weights %3, cache %4, activations %5</source>
        <translation>Bei %1 Token: %2
Gewichte %3, Cache %4, Aktivierungen %5</translation>
    </message>
</context>
<context>
    <name>layerheat::CsvDialog</name>
    <message>
        <source>With c&amp;onstants and shape arithmetic</source>
        <translation>Mit K&amp;onstanten und Formarithmetik</translation>
    </message>
    <message>
        <source>Se&amp;micolons and decimal commas</source>
        <translation>Se&amp;mikolons und Dezimalkommas</translation>
    </message>
    <message>
        <source>Export CSV</source>
        <translation>CSV exportieren</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Vorschau</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>&amp;Speichern…</translation>
    </message>
    <message>
        <source>&amp;Rows</source>
        <translation>&amp;Zeilen</translation>
    </message>
    <message>
        <source>Rows: %1. Left out: %2.</source>
        <translation>Zeilen: %1. Ausgelassen: %2.</translation>
    </message>
    <message>
        <source>Rows: %1.</source>
        <translation>Zeilen: %1.</translation>
    </message>
</context>
<context>
    <name>layerheat::DeviceBox</name>
    <message>
        <source>Auto</source>
        <translation>Auto</translation>
    </message>
    <message>
        <source>%1 (predicted)</source>
        <translation>%1 (vorhergesagt)</translation>
    </message>
    <message>
        <source>&amp;Predict</source>
        <translation>&amp;Vorhersagen</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>&amp;Messen</translation>
    </message>
    <message>
        <source>Predict each layer&apos;s latency</source>
        <translation>Die Latenz jeder Schicht vorhersagen</translation>
    </message>
    <message>
        <source>Measure each layer&apos;s latency</source>
        <translation>Die Latenz jeder Schicht messen</translation>
    </message>
</context>
<context>
    <name>layerheat::DifferenceTable</name>
    <message>
        <source>Differences</source>
        <translation>Unterschiede</translation>
    </message>
    <message>
        <source>By layer</source>
        <translation>Nach Layer</translation>
    </message>
    <message>
        <source>By module</source>
        <translation>Nach Modul</translation>
    </message>
    <message>
        <source>By block</source>
        <translation>Nach Block</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>Nach Typ</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>Nach Operator</translation>
    </message>
    <message>
        <source>Nothing differs: every layer has its match.</source>
        <translation>Kein Unterschied: Jeder Layer hat sein Gegenstück.</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>SNR</source>
        <translation>SNR</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>Kosinus</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>B − A: %1</source>
        <translation>B − A: %1</translation>
    </message>
    <message>
        <source>Likely cause</source>
        <translation>Wahrscheinliche Ursache</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Within noise</source>
        <translation>Im Rauschen</translation>
    </message>
    <message>
        <source>Group the rows</source>
        <translation>Zeilen gruppieren</translation>
    </message>
    <message>
        <source>The %1 largest of %2. Export to get every row.</source>
        <translation>Die %1 größten von %2. Der Export enthält alle Zeilen.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>Was sich unterscheidet</translation>
    </message>
</context>
<context>
    <name>layerheat::FilterField</name>
    <message>
        <source>A name, an operator or a shape such as 64x56x56. Regular expressions work.</source>
        <translation>Ein Name, ein Operator oder ein Shape wie 64x56x56. Reguläre Ausdrücke sind möglich.</translation>
    </message>
</context>
<context>
    <name>layerheat::FindingList</name>
    <message>
        <source>1 more finding</source>
        <translation>1 weiterer Befund</translation>
    </message>
    <message>
        <source>%1 more findings</source>
        <translation>%1 weitere Befunde</translation>
    </message>
</context>
<context>
    <name>layerheat::FlameChart</name>
    <message>
        <source>Width shows %1. Double-click a bar to zoom in.</source>
        <translation>Die Breite zeigt %1. Ein Doppelklick vergrößert einen Balken.</translation>
    </message>
    <message>
        <source>Width shows %1.</source>
        <translation>Die Breite zeigt %1.</translation>
    </message>
</context>
<context>
    <name>layerheat::GpuTable</name>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
    <message>
        <source>Predicted for a server. Click a GPU to see its layers.</source>
        <translation>Für einen Server vorhergesagt. Ein Klick auf eine GPU zeigt ihre Schichten.</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>The number of GPUs that share each layer</source>
        <translation>Die Zahl der GPUs, die sich jede Schicht teilen</translation>
    </message>
    <message>
        <source>Fits</source>
        <translation>Passt</translation>
    </message>
    <message>
        <source>Whether the whole batch fits these GPUs</source>
        <translation>Ob der ganze Batch auf diese GPUs passt</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>Nutzer</translation>
    </message>
    <message>
        <source>The most users that fit these GPUs at this length</source>
        <translation>Die meisten Nutzer, die bei dieser Länge auf diese GPUs passen</translation>
    </message>
    <message>
        <source>First token</source>
        <translation>Erstes Token</translation>
    </message>
    <message>
        <source>The time for one prompt on an idle server</source>
        <translation>Die Zeit für einen Prompt auf einem freien Server</translation>
    </message>
    <message>
        <source>Per user</source>
        <translation>Je Nutzer</translation>
    </message>
    <message>
        <source>The tokens that one user gets each second</source>
        <translation>Die Token, die ein Nutzer je Sekunde erhält</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>Token/s</translation>
    </message>
    <message>
        <source>The tokens that all users get each second</source>
        <translation>Die Token, die alle Nutzer je Sekunde erhalten</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
    <message>
        <source>no</source>
        <translation>nein</translation>
    </message>
    <message>
        <source>This table needs a language model&apos;s folder or a GGUF file, as a server runs it.</source>
        <translation>Diese Tabelle braucht den Ordner eines Sprachmodells oder eine GGUF-Datei, so wie ein Server sie ausführt.</translation>
    </message>
</context>
<context>
    <name>layerheat::GraphView</name>
    <message>
        <source>Graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Their figures are added to those of the block before them</source>
        <translation>Ihre Werte sind zu denen des Blocks davor addiert</translation>
    </message>
    <message>
        <source>This is the sum over %1 repeated blocks</source>
        <translation>Dies ist die Summe über %1 wiederholte Blöcke</translation>
    </message>
    <message>
        <source>Also reads %1</source>
        <translation>Liest auch %1</translation>
    </message>
    <message>
        <source>Writes the output %1</source>
        <translation>Schreibt die Ausgabe %1</translation>
    </message>
    <message>
        <source>Double-click to close</source>
        <translation>Doppelklick zum Zuklappen</translation>
    </message>
    <message>
        <source>Double-click to open</source>
        <translation>Doppelklick zum Aufklappen</translation>
    </message>
</context>
<context>
    <name>layerheat::Histogram</name>
    <message>
        <source>Histogram</source>
        <translation>Histogramm</translation>
    </message>
    <message>
        <source>%1 to %2: %3</source>
        <translation>%1 bis %2: %3</translation>
    </message>
</context>
<context>
    <name>layerheat::HotSpots</name>
    <message>
        <source>Hot Spots</source>
        <translation>Hotspots</translation>
    </message>
    <message>
        <source>This figure is unknown until the inputs&apos; shapes are known.</source>
        <translation>Dieser Wert ist erst bekannt, wenn die Shapes der Eingaben bekannt sind.</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>Nach Typ</translation>
    </message>
    <message>
        <source>By layer</source>
        <translation>Nach Layer</translation>
    </message>
    <message>
        <source>Group the rows</source>
        <translation>Zeilen gruppieren</translation>
    </message>
    <message>
        <source>one copy is much slower</source>
        <translation>eine Kopie ist viel langsamer</translation>
    </message>
    <message>
        <source>By part</source>
        <translation>Nach Teil</translation>
    </message>
    <message>
        <source>This figure is 0 for every layer. Choose another under Colour by.</source>
        <translation>Dieser Wert ist für jede Schicht 0. Wählen Sie unter „Färben nach“ einen anderen.</translation>
    </message>
    <message>
        <source>%1 takes %2 times as long as identical blocks</source>
        <translation>%1 dauert %2-mal so lange wie gleiche Blöcke</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Anteil</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>Teil</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>Engpass</translation>
    </message>
</context>
<context>
    <name>layerheat::InputsEditor</name>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>The trace does not record the model&apos;s inputs.</source>
        <translation>Der Trace zeichnet die Eingaben des Modells nicht auf.</translation>
    </message>
    <message>
        <source>The model has no inputs.</source>
        <translation>Das Modell hat keine Eingaben.</translation>
    </message>
    <message>
        <source>from the file</source>
        <translation>aus der Datei</translation>
    </message>
    <message>
        <source>set by you</source>
        <translation>von Ihnen gesetzt</translation>
    </message>
    <message>
        <source>as saved</source>
        <translation>wie gespeichert</translation>
    </message>
    <message>
        <source>assumed</source>
        <translation>angenommen</translation>
    </message>
    <message>
        <source>derived from other sizes</source>
        <translation>aus anderen Größen abgeleitet</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>fehlt</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>In the file</source>
        <translation>In der Datei</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>Herkunft</translation>
    </message>
    <message>
        <source>a dimension of one input</source>
        <translation>eine Dimension einer Eingabe</translation>
    </message>
    <message>
        <source>a dimension of %1 inputs</source>
        <translation>eine Dimension von %1 Eingaben</translation>
    </message>
</context>
<context>
    <name>layerheat::Inspector</name>
    <message>
        <source>and %1 more</source>
        <translation>und %1 weitere</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>Inspektor</translation>
    </message>
    <message>
        <source>Documentation</source>
        <translation>Dokumentation</translation>
    </message>
    <message>
        <source>In the file</source>
        <translation>In der Datei</translation>
    </message>
</context>
<context>
    <name>layerheat::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>Ö&amp;ffnen…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>&amp;Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>Open Sa&amp;mple</source>
        <translation>Bei&amp;spiel öffnen</translation>
    </message>
    <message>
        <source>&amp;Compare With…</source>
        <translation>&amp;Vergleichen mit…</translation>
    </message>
    <message>
        <source>Add a Tr&amp;ace…</source>
        <translation>Tr&amp;ace hinzufügen…</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>&amp;Neu laden</translation>
    </message>
    <message>
        <source>&amp;Save Analysis…</source>
        <translation>&amp;Analyse speichern…</translation>
    </message>
    <message>
        <source>Saved analysis</source>
        <translation>Gespeicherte Analyse</translation>
    </message>
    <message>
        <source>&amp;Export CSV…</source>
        <translation>&amp;CSV exportieren…</translation>
    </message>
    <message>
        <source>Export Re&amp;port…</source>
        <translation>Be&amp;richt exportieren…</translation>
    </message>
    <message>
        <source>Export C&amp;hart</source>
        <translation>&amp;Diagramm exportieren</translation>
    </message>
    <message>
        <source>Export &amp;Trace…</source>
        <translation>&amp;Trace exportieren…</translation>
    </message>
    <message>
        <source>Trace for Perfetto</source>
        <translation>Trace für Perfetto</translation>
    </message>
    <message>
        <source>Export to Tensor&amp;Board…</source>
        <translation>Für Te&amp;nsorBoard exportieren…</translation>
    </message>
    <message>
        <source>Choose TensorBoard&apos;s Log Folder</source>
        <translation>Log-Ordner für TensorBoard wählen</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>Module</translation>
    </message>
    <message>
        <source>Hot spots</source>
        <translation>Hotspots</translation>
    </message>
    <message>
        <source>Blocks, with repeated ones summed</source>
        <translation>Blöcke, wiederholte summiert</translation>
    </message>
    <message>
        <source>Types of layer</source>
        <translation>Schichttypen</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>Operatoren</translation>
    </message>
    <message>
        <source>Tensors and weights</source>
        <translation>Tensoren und Gewichte</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>Summen</translation>
    </message>
    <message>
        <source>Time split</source>
        <translation>Zeitaufteilung</translation>
    </message>
    <message>
        <source>Input sizes</source>
        <translation>Eingabegrößen</translation>
    </message>
    <message>
        <source>Save the Weight</source>
        <translation>Gewicht speichern</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>&amp;Modell</translation>
    </message>
    <message>
        <source>Edit the &amp;Inputs</source>
        <translation>&amp;Eingaben bearbeiten</translation>
    </message>
    <message>
        <source>&amp;Table of Inputs</source>
        <translation>&amp;Tabelle der Eingaben</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>&amp;Messen</translation>
    </message>
    <message>
        <source>Measure each layer&apos;s latency</source>
        <translation>Die Latenz jedes Layers messen</translation>
    </message>
    <message>
        <source>Profile &amp;Settings…</source>
        <translation>Me&amp;sseinstellungen…</translation>
    </message>
    <message>
        <source>Profile settings: another machine, a sweep, precision, runs</source>
        <translation>Messeinstellungen: anderer Rechner, Messreihe, Genauigkeit, Läufe</translation>
    </message>
    <message>
        <source>T&amp;une…</source>
        <translation>&amp;Optimieren…</translation>
    </message>
    <message>
        <source>Try faster ways to run the model</source>
        <translation>Schnellere Arten ausprobieren, das Modell auszuführen</translation>
    </message>
    <message>
        <source>&amp;Discard the Profile</source>
        <translation>Messung ver&amp;werfen</translation>
    </message>
    <message>
        <source>&amp;Choose a Step…</source>
        <translation>S&amp;chritt wählen…</translation>
    </message>
    <message>
        <source>Choose a Ran&amp;k…</source>
        <translation>Ran&amp;g wählen…</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>&amp;Gehe zu</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>&amp;Suchen</translation>
    </message>
    <message>
        <source>&amp;Next Match</source>
        <translation>&amp;Nächster Treffer</translation>
    </message>
    <message>
        <source>Pre&amp;vious Match</source>
        <translation>Vorheriger &amp;Treffer</translation>
    </message>
    <message>
        <source>&amp;Hottest Node</source>
        <translation>Größter &amp;Hotspot</translation>
    </message>
    <message>
        <source>Ne&amp;xt Hottest</source>
        <translation>Nä&amp;chster Hotspot</translation>
    </message>
    <message>
        <source>Previous Ho&amp;ttest</source>
        <translation>V&amp;orheriger Hotspot</translation>
    </message>
    <message>
        <source>&amp;Producer</source>
        <translation>&amp;Erzeuger</translation>
    </message>
    <message>
        <source>&amp;Consumer</source>
        <translation>Ver&amp;braucher</translation>
    </message>
    <message>
        <source>Next B&amp;ranch</source>
        <translation>Nächster Z&amp;weig</translation>
    </message>
    <message>
        <source>Previous Br&amp;anch</source>
        <translation>Vorheriger Zwei&amp;g</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>&amp;Zurück</translation>
    </message>
    <message>
        <source>&amp;Forward</source>
        <translation>&amp;Vorwärts</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>&amp;Colour By</source>
        <translation>&amp;Färben nach</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>&amp;Bereiche</translation>
    </message>
    <message>
        <source>Back to the Graph</source>
        <translation>Zurück zum Graphen</translation>
    </message>
    <message>
        <source>Reset the Layout</source>
        <translation>Anordnung zurücksetzen</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>&amp;Design</translation>
    </message>
    <message>
        <source>&amp;Inspect</source>
        <translation>&amp;Untersuchen</translation>
    </message>
    <message>
        <source>Show the &amp;Weights</source>
        <translation>&amp;Gewichte zeigen</translation>
    </message>
    <message>
        <source>&amp;Documentation</source>
        <translation>&amp;Dokumentation</translation>
    </message>
    <message>
        <source>&amp;Find Every %1</source>
        <translation>&amp;Alle %1 finden</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>The file has changed on disk.</source>
        <translation>Die Datei wurde auf dem Datenträger geändert.</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>Neu laden</translation>
    </message>
    <message>
        <source>Open the Model Alone</source>
        <translation>Modell allein öffnen</translation>
    </message>
    <message>
        <source>Open the Trace Alone</source>
        <translation>Trace allein öffnen</translation>
    </message>
    <message>
        <source>Open a Model</source>
        <translation>Modell öffnen</translation>
    </message>
    <message>
        <source>Choose Model B</source>
        <translation>Modell B wählen</translation>
    </message>
    <message>
        <source>Choose Model A</source>
        <translation>Modell A wählen</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Messen</translation>
    </message>
    <message>
        <source>The timings are out of date: the inputs or the file have changed.</source>
        <translation>Die Zeiten sind veraltet: Die Eingaben oder die Datei haben sich geändert.</translation>
    </message>
    <message>
        <source>Latency has not been measured for these inputs.</source>
        <translation>Für diese Eingaben wurde die Latenz noch nicht gemessen.</translation>
    </message>
    <message>
        <source>This file does not record its inputs. Replace each ? under Inputs with a shape such as 1x3x224x224, or with a value, and press Enter.</source>
        <translation>Diese Datei verzeichnet ihre Eingaben nicht. Ersetzen Sie unter „Eingaben“ jedes ? durch einen Shape wie 1x3x224x224 oder einen Wert und drücken Sie die Eingabetaste.</translation>
    </message>
    <message>
        <source>Profile Again</source>
        <translation>Erneut messen</translation>
    </message>
    <message>
        <source>Set Sizes</source>
        <translation>Größen setzen</translation>
    </message>
    <message>
        <source>Some shapes depend on the data, so the totals are lower bounds.</source>
        <translation>Einige Shapes hängen von den Daten ab, daher sind die Summen untere Schranken.</translation>
    </message>
    <message>
        <source>Run once for shapes</source>
        <translation>Für Shapes einmal ausführen</translation>
    </message>
    <message>
        <source>Choose a Trace</source>
        <translation>Trace wählen</translation>
    </message>
    <message>
        <source>Choose a Step</source>
        <translation>Schritt wählen</translation>
    </message>
    <message>
        <source>The step&apos;s number in the trace:</source>
        <translation>Die Nummer des Schritts im Trace:</translation>
    </message>
    <message>
        <source>the median over all</source>
        <translation>der Median über alle</translation>
    </message>
    <message>
        <source>Choose a Rank</source>
        <translation>Rang wählen</translation>
    </message>
    <message>
        <source>The rank&apos;s number, as listed in the notes:</source>
        <translation>Die Nummer des Ranks, wie in den Hinweisen:</translation>
    </message>
    <message>
        <source>the first rank with kernels</source>
        <translation>der erste Rank mit Kerneln</translation>
    </message>
</context>
<context>
    <name>layerheat::ManualWindow</name>
    <message>
        <source>LayerHeat&apos;s Manual</source>
        <translation>LayerHeat-Handbuch</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>Im Handbuch suchen</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>Seiten</translation>
    </message>
</context>
<context>
    <name>layerheat::MatchList</name>
    <message>
        <source>Only weights</source>
        <translation>Nur Gewichte</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>Treffer</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>What</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Form</translation>
    </message>
    <message>
        <source>Nodes: %1. Tensors and weights: %2.</source>
        <translation>Knoten: %1. Tensoren und Gewichte: %2.</translation>
    </message>
    <message>
        <source>The first %1 of each are listed.</source>
        <translation>Jeweils die ersten %1 sind aufgeführt.</translation>
    </message>
</context>
<context>
    <name>layerheat::MemoryChart</name>
    <message>
        <source>Activation memory. The peak is %1, at %2.</source>
        <translation>Aktivierungsspeicher. Die Spitze beträgt %1, bei %2.</translation>
    </message>
    <message>
        <source>Operators, in the order of execution</source>
        <translation>Operatoren in Ausführungsreihenfolge</translation>
    </message>
</context>
<context>
    <name>layerheat::Minimap</name>
    <message>
        <source>Minimap</source>
        <translation>Minimap</translation>
    </message>
</context>
<context>
    <name>layerheat::ModuleModel</name>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Latency (out of date)</source>
        <translation>Latenz (veraltet)</translation>
    </message>
</context>
<context>
    <name>layerheat::ModuleTree</name>
    <message>
        <source>Filter the modules</source>
        <translation>Module filtern</translation>
    </message>
    <message>
        <source>Filter by name, operator or shape</source>
        <translation>Nach Name, Operator oder Shape filtern</translation>
    </message>
    <message>
        <source>Sum repeated blocks</source>
        <translation>Wiederholte Blöcke summieren</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>Module</translation>
    </message>
</context>
<context>
    <name>layerheat::NodeModel</name>
    <message>
        <source>Layer</source>
        <translation>Layer</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>Parameter</translation>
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
        <translation>Aktivierungen</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latenz</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Latency (out of date)</source>
        <translation>Latenz (veraltet)</translation>
    </message>
    <message>
        <source>Median on %1</source>
        <translation>Median auf %1</translation>
    </message>
</context>
<context>
    <name>layerheat::NodeTable</name>
    <message>
        <source>Filter the operators</source>
        <translation>Operatoren filtern</translation>
    </message>
    <message>
        <source>Filter by name, operator or shape</source>
        <translation>Nach Name, Operator oder Shape filtern</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>Operatoren</translation>
    </message>
</context>
<context>
    <name>layerheat::OperatorPanel</name>
    <message>
        <source>(default)</source>
        <translation>(Standard)</translation>
    </message>
    <message>
        <source>Docs</source>
        <translation>Doku</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Select a node to read about its operator.</source>
        <translation>Wählen Sie einen Knoten, um über seinen Operator zu lesen.</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>Attribute</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>Ausgaben</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>Typen</translation>
    </message>
    <message>
        <source>The node&apos;s metadata</source>
        <translation>Metadaten des Knotens</translation>
    </message>
</context>
<context>
    <name>layerheat::PairView</name>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Inputs of A</source>
        <translation>Eingaben von A</translation>
    </message>
    <message>
        <source>Inputs of B</source>
        <translation>Eingaben von B</translation>
    </message>
    <message>
        <source>The shape of each input, separated by semicolons. Press Enter to count again.</source>
        <translation>Die Form jeder Eingabe, durch Semikolons getrennt. Die Eingabetaste zählt neu.</translation>
    </message>
    <message>
        <source>Choose Another File…</source>
        <translation>Andere Datei wählen…</translation>
    </message>
    <message>
        <source>Graph of A</source>
        <translation>Graph von A</translation>
    </message>
    <message>
        <source>Graph of B</source>
        <translation>Graph von B</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>Spitzenspeicher</translation>
    </message>
    <message>
        <source>Active params</source>
        <translation>Aktive Parameter</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV-Cache</translation>
    </message>
    <message>
        <source>Read per token</source>
        <translation>Gelesen je Token</translation>
    </message>
    <message>
        <source>within noise</source>
        <translation>im Rauschen</translation>
    </message>
    <message>
        <source>within error</source>
        <translation>innerhalb des Fehlers</translation>
    </message>
</context>
<context>
    <name>layerheat::Panel</name>
    <message>
        <source>The timings are out of date. Profile again to fill this panel.</source>
        <translation>Die Zeiten sind veraltet. Messen Sie erneut, um diesen Bereich zu füllen.</translation>
    </message>
    <message>
        <source>This panel needs timings, and the model has not been profiled.</source>
        <translation>Dieser Bereich braucht Zeiten, und das Modell wurde noch nicht gemessen.</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Messen</translation>
    </message>
</context>
<context>
    <name>layerheat::PhaseBar</name>
    <message>
        <source>Language Model</source>
        <translation>Sprachmodell</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>Antwort</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>Batch</translation>
    </message>
    <message>
        <source>as stored</source>
        <translation>wie gespeichert</translation>
    </message>
    <message>
        <source>16 bits</source>
        <translation>16 Bit</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>Prefill of this many prompt tokens, with an empty cache</source>
        <translation>Prefill so vieler Prompt-Token, mit leerem Cache</translation>
    </message>
    <message>
        <source>One step of decoding, with this many tokens in the cache</source>
        <translation>Ein Decodierschritt mit so vielen Token im Cache</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>Serving</translation>
    </message>
    <message>
        <source>Users send prompts of this many tokens, and each is answered</source>
        <translation>Nutzer senden Prompts mit so vielen Token, und jeder wird beantwortet</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Training</translation>
    </message>
    <message>
        <source>One training step on sequences of this many tokens</source>
        <translation>Ein Trainingsschritt mit Sequenzen aus so vielen Token</translation>
    </message>
    <message>
        <source>The tokens that answer each prompt</source>
        <translation>Die Token der Antwort auf jeden Prompt</translation>
    </message>
    <message>
        <source>The users that are served at once</source>
        <translation>Die Nutzer, die gleichzeitig bedient werden</translation>
    </message>
    <message>
        <source>Split each layer over this many GPUs, or run as transformers does</source>
        <translation>Jede Schicht auf so viele GPUs aufteilen, oder wie transformers ausführen</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV-Cache</translation>
    </message>
    <message>
        <source>full</source>
        <translation>voll</translation>
    </message>
    <message>
        <source>full, checkpointed</source>
        <translation>voll, mit Checkpoints</translation>
    </message>
    <message>
        <source>LoRA, checkpointed</source>
        <translation>LoRA, mit Checkpoints</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>Verfahren</translation>
    </message>
    <message>
        <source>as needed</source>
        <translation>nach Bedarf</translation>
    </message>
    <message>
        <source>1, eager</source>
        <translation>1, eager</translation>
    </message>
    <message>
        <source>Decoding</source>
        <translation>Dekodieren</translation>
    </message>
    <message>
        <source>Count the weights as if they had this type</source>
        <translation>Die Gewichte zählen, als hätten sie diesen Typ</translation>
    </message>
    <message>
        <source>Count the cache as if it had this type</source>
        <translation>Den Cache zählen, als hätte er diesen Typ</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
</context>
<context>
    <name>layerheat::PictureDialog</name>
    <message>
        <source>&amp;Dark</source>
        <translation>&amp;Dunkel</translation>
    </message>
    <message>
        <source>Export Picture</source>
        <translation>Bild exportieren</translation>
    </message>
    <message>
        <source>S&amp;lide, 16:9</source>
        <translation>Fo&amp;lie, 16:9</translation>
    </message>
    <message>
        <source>What is on scree&amp;n</source>
        <translation>Sichtbarer Aussch&amp;nitt</translation>
    </message>
    <message>
        <source>&amp;Whole graph</source>
        <translation>&amp;Ganzer Graph</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Vorschau</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Kopieren</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>&amp;Speichern…</translation>
    </message>
    <message>
        <source>Drawing…</source>
        <translation>Wird gezeichnet…</translation>
    </message>
    <message>
        <source>%1 × %2 points, as PNG, SVG or PDF</source>
        <translation>%1 × %2 Punkte, als PNG, SVG oder PDF</translation>
    </message>
</context>
<context>
    <name>layerheat::ProfileDialog</name>
    <message>
        <source>Profile Settings</source>
        <translation>Messeinstellungen</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Ort</translation>
    </message>
    <message>
        <source>&amp;Host</source>
        <translation>&amp;Host</translation>
    </message>
    <message>
        <source>This machine, or user@box</source>
        <translation>Dieser Rechner oder user@box</translation>
    </message>
    <message>
        <source>A machine that has LayerHeat, reached through ssh and your ssh configuration</source>
        <translation>Ein Rechner mit LayerHeat, erreichbar über ssh und Ihre ssh-Konfiguration</translation>
    </message>
    <message>
        <source>&amp;Launcher</source>
        <translation>&amp;Launcher</translation>
    </message>
    <message>
        <source>None, or srun --gpus=1</source>
        <translation>Keiner oder srun --gpus=1</translation>
    </message>
    <message>
        <source>A command that starts the worker, on that machine</source>
        <translation>Ein Befehl, der den Worker auf jenem Rechner startet</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>&amp;Warm-up</source>
        <translation>&amp;Warm-up</translation>
    </message>
    <message>
        <source>Runs before measuring</source>
        <translation>Läufe vor der Messung</translation>
    </message>
    <message>
        <source>&amp;Measured</source>
        <translation>&amp;Gemessen</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>Auto</translation>
    </message>
    <message>
        <source>Auto is 100, or fewer for a slow model</source>
        <translation>Auto bedeutet 100, bei langsamen Modellen weniger</translation>
    </message>
    <message>
        <source>Or &amp;seconds</source>
        <translation>Oder &amp;Sekunden</translation>
    </message>
    <message>
        <source>Measure for about this long, if no number of runs is set</source>
        <translation>Etwa so lange messen, wenn keine Zahl von Läufen gesetzt ist</translation>
    </message>
    <message>
        <source>Sw&amp;eep</source>
        <translation>Mess&amp;reihe</translation>
    </message>
    <message>
        <source>Batch sizes, as 1, 8, 32; or seq=128, 512</source>
        <translation>Batchgrößen wie 1, 8, 32; oder seq=128, 512</translation>
    </message>
    <message>
        <source>The first size is profiled layer by layer. Every size gets a total latency</source>
        <translation>Die erste Größe wird Layer für Layer gemessen. Jede Größe erhält eine Gesamtlatenz</translation>
    </message>
    <message>
        <source>Choose none to time each node separately, without fusion</source>
        <translation>Wählen Sie „none“, um jeden Knoten einzeln und ohne Fusion zu messen</translation>
    </message>
    <message>
        <source>Runtime</source>
        <translation>Runtime</translation>
    </message>
    <message>
        <source>&amp;Threads</source>
        <translation>&amp;Threads</translation>
    </message>
    <message>
        <source>One per core</source>
        <translation>Einer pro Kern</translation>
    </message>
    <message>
        <source>P&amp;recision</source>
        <translation>&amp;Präzision</translation>
    </message>
    <message>
        <source>As in the file</source>
        <translation>Wie in der Datei</translation>
    </message>
    <message>
        <source>amp (predictions only)</source>
        <translation>amp (nur Vorhersagen)</translation>
    </message>
    <message>
        <source>An ONNX file runs in its own types only</source>
        <translation>Eine ONNX-Datei läuft nur in ihren eigenen Typen</translation>
    </message>
    <message>
        <source>&amp;ONNX optimizations</source>
        <translation>&amp;ONNX-Optimierungen</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Extended</source>
        <translation>Erweitert</translation>
    </message>
    <message>
        <source>Basic</source>
        <translation>Einfach</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>Let &amp;cuDNN search for its fastest algorithms</source>
        <translation>&amp;cuDNN nach den schnellsten Algorithmen suchen lassen</translation>
    </message>
    <message>
        <source>&amp;Deterministic algorithms only</source>
        <translation>Nur &amp;deterministische Algorithmen</translation>
    </message>
    <message>
        <source>Model B</source>
        <translation>Modell B</translation>
    </message>
    <message>
        <source>As A</source>
        <translation>Wie A</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>Genauigkeit</translation>
    </message>
    <message>
        <source>ONNX optimizations</source>
        <translation>ONNX-Optimierungen</translation>
    </message>
    <message>
        <source>Save and &amp;Profile</source>
        <translation>Speichern und &amp;messen</translation>
    </message>
</context>
<context>
    <name>layerheat::RooflineChart</name>
    <message>
        <source>FLOPs per byte</source>
        <translation>FLOPs pro Byte</translation>
    </message>
    <message>
        <source>FLOP/s, under the vendor&apos;s published peaks of %1 and %2. A dot&apos;s area is its time.</source>
        <translation>FLOP/s, unter den veröffentlichten Spitzenwerten des Herstellers von %1 und %2. Die Fläche eines Punkts ist seine Zeit.</translation>
    </message>
    <message>
        <source>FLOP/s, under the device&apos;s peaks of %1 and %2. A dot&apos;s area is its time.</source>
        <translation>FLOP/s, unter den Spitzenwerten des Geräts von %1 und %2. Die Fläche eines Punkts ist seine Zeit.</translation>
    </message>
    <message>
        <source>%1, at %2 efficiency (%3)</source>
        <translation>%1, bei %2 Effizienz (%3)</translation>
    </message>
</context>
<context>
    <name>layerheat::RowView</name>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Kopieren</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>&amp;Alles auswählen</translation>
    </message>
</context>
<context>
    <name>layerheat::StartPage</name>
    <message>
        <source>See where a model&apos;s params, FLOPs and time go.</source>
        <translation>Sehen Sie, wo Parameter, FLOPs und Zeit eines Modells stecken.</translation>
    </message>
    <message>
        <source>Open a model…</source>
        <translation>Modell öffnen…</translation>
    </message>
    <message>
        <source>Compare two…</source>
        <translation>Zwei vergleichen…</translation>
    </message>
    <message>
        <source>or drop a model, a language model&apos;s folder or a profiler trace here. Drop two to compare them.</source>
        <translation>oder ein Modell, den Ordner eines Sprachmodells oder einen Profiler-Trace hier ablegen. Zwei werden verglichen.</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>A convolutional network, ONNX</source>
        <translation>Ein Faltungsnetz, ONNX</translation>
    </message>
    <message>
        <source>A transformer, from torch.export</source>
        <translation>Ein Transformer, aus torch.export</translation>
    </message>
    <message>
        <source>A trace of a training step, on a CPU</source>
        <translation>Ein Trace eines Trainingsschritts, auf einer CPU</translation>
    </message>
    <message>
        <source>A language model, from its configuration</source>
        <translation>Ein Sprachmodell, aus seiner Konfiguration</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Beispiele</translation>
    </message>
    <message>
        <source>Compare the network with a lighter one</source>
        <translation>Das Netz mit einem leichteren vergleichen</translation>
    </message>
</context>
<context>
    <name>layerheat::StatusBar</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>Abgebrochen</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>%1 params</source>
        <translation>%1 Parameter</translation>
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
        <translation>%1 Aktivierungen</translation>
    </message>
    <message>
        <source>%1 active</source>
        <translation>%1 aktiv</translation>
    </message>
    <message>
        <source>%1 of cache</source>
        <translation>%1 Cache</translation>
    </message>
    <message>
        <source>%1 read per token</source>
        <translation>%1 gelesen je Token</translation>
    </message>
    <message>
        <source>%1 tokens/s</source>
        <translation>%1 Token/s</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>Reading the model</source>
        <translation>Modell wird gelesen</translation>
    </message>
    <message>
        <source>Reading: %1 of %2 MiB</source>
        <translation>Lesen: %1 von %2 MiB</translation>
    </message>
    <message>
        <source>Sending: %1 of %2 MiB</source>
        <translation>Senden: %1 von %2 MiB</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>Verbindung wird aufgebaut</translation>
    </message>
    <message>
        <source>Running it once</source>
        <translation>Einmaliger Lauf</translation>
    </message>
    <message>
        <source>Reading values</source>
        <translation>Werte werden gelesen</translation>
    </message>
    <message>
        <source>Warming up</source>
        <translation>Warm-up läuft</translation>
    </message>
    <message>
        <source>Measuring: %1 of %2 runs</source>
        <translation>Messung: %1 von %2 Läufen</translation>
    </message>
    <message>
        <source>Timing size %1 of %2</source>
        <translation>Größe %1 von %2 wird gemessen</translation>
    </message>
    <message>
        <source>Measuring the device&apos;s peak speed</source>
        <translation>Spitzenleistung des Geräts wird gemessen</translation>
    </message>
    <message>
        <source>Drawing</source>
        <translation>Graph wird gezeichnet</translation>
    </message>
    <message>
        <source>Waiting in the launcher&apos;s queue</source>
        <translation>Wartet in der Warteschlange des Launchers</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>Schreiben</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>Optimieren</translation>
    </message>
</context>
<context>
    <name>layerheat::TimelineChart</name>
    <message>
        <source>Modules</source>
        <translation>Module</translation>
    </message>
    <message>
        <source>GPU stream %1</source>
        <translation>GPU-Stream %1</translation>
    </message>
    <message>
        <source>Host thread %1</source>
        <translation>Host-Thread %1</translation>
    </message>
    <message>
        <source>GPU idle</source>
        <translation>GPU-Leerlauf</translation>
    </message>
    <message>
        <source>Pauses</source>
        <translation>Pausen</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>Längste Lücken</translation>
    </message>
    <message>
        <source>The GPU idles for %1.</source>
        <translation>Die GPU ist %1 untätig.</translation>
    </message>
    <message>
        <source>No operator runs for %1.</source>
        <translation>%1 lang läuft kein Operator.</translation>
    </message>
    <message>
        <source>Scroll to zoom, drag to move, and double-click for the whole step.</source>
        <translation>Scrollen zoomt, Ziehen verschiebt, ein Doppelklick zeigt den ganzen Schritt.</translation>
    </message>
</context>
<context>
    <name>layerheat::ToolBar</name>
    <message>
        <source>Toolbar</source>
        <translation>Werkzeugleiste</translation>
    </message>
    <message>
        <source>The shape of each input, separated by semicolons. Press Enter to count again.</source>
        <translation>Die Form jeder Eingabe, durch Semikolons getrennt. Die Eingabetaste zählt neu.</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>Farbe</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>%1 Treffer</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
</context>
<context>
    <name>layerheat::TuneDialog</name>
    <message>
        <source>Measuring each variant in turns with the model as it is…</source>
        <translation>Jede Variante wird abwechselnd mit dem unveränderten Modell gemessen…</translation>
    </message>
    <message>
        <source>Tune %1</source>
        <translation>%1 optimieren</translation>
    </message>
    <message>
        <source>%v of %m variants</source>
        <translation>%v von %m Varianten</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Variants</source>
        <translation>Varianten</translation>
    </message>
    <message>
        <source>Choose a variant to see the code that applies it.</source>
        <translation>Wählen Sie eine Variante, um ihren Code zu sehen.</translation>
    </message>
    <message>
        <source>The code that applies the variant</source>
        <translation>Der Code, der die Variante anwendet</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Anhalten</translation>
    </message>
    <message>
        <source>Copy the Code</source>
        <translation>Code kopieren</translation>
    </message>
    <message>
        <source>Open the Comparison</source>
        <translation>Vergleich öffnen</translation>
    </message>
</context>
<context>
    <name>layerheat::Waterfall</name>
    <message>
        <source>Total: within error</source>
        <translation>Gesamt: innerhalb des Fehlers</translation>
    </message>
    <message>
        <source>Total: within noise</source>
        <translation>Gesamt: im Rauschen</translation>
    </message>
    <message>
        <source>Total change, A to B</source>
        <translation>Gesamtänderung von A zu B</translation>
    </message>
    <message>
        <source>Band of error</source>
        <translation>Fehlerband</translation>
    </message>
    <message>
        <source>Band of noise</source>
        <translation>Rauschband</translation>
    </message>
    <message>
        <source>Waterfall</source>
        <translation>Wasserfall</translation>
    </message>
</context>
<context>
    <name>layerheat::WeightPanel</name>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>As stored</source>
        <translation>Wie gespeichert</translation>
    </message>
    <message>
        <source>Save .npy…</source>
        <translation>.npy speichern…</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Gewicht</translation>
    </message>
    <message>
        <source>Stored tensor</source>
        <translation>Gespeicherter Tensor</translation>
    </message>
    <message>
        <source>Show the quantized numbers in place of the real values</source>
        <translation>Die quantisierten Zahlen statt der echten Werte zeigen</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Kopieren</translation>
    </message>
    <message>
        <source>Select a layer that has weights, or search for a weight.</source>
        <translation>Wählen Sie eine Schicht mit Gewichten, oder suchen Sie ein Gewicht.</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>%1, shown as its real values</source>
        <translation>%1, als echte Werte gezeigt</translation>
    </message>
    <message>
        <source>That is too many values to copy. Save them as .npy.</source>
        <translation>Das sind zu viele Werte zum Kopieren. Speichern Sie sie als .npy.</translation>
    </message>
</context>
</TS>
