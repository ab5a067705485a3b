// Reads what an analysis leaves in its file: a weight's values, and an operator's documentation.
#pragma once

#include <mutex>

#include "app/engine/files.h"
#include "app/engine/job.h"
#include "app/engine/request.h"
#include "core/model/graph/operator_doc.h"
#include "core/sources/weights/weight_reader.h"

namespace layerheat {

class Session;
class Worker;

/// Nothing is read before the first question. After it, the file stays open in its worker, so that
/// later answers come at once. Its functions may be called from any thread.
class Inspection {
 public:
  /// Ids are those of `shown`, which is the result of `request`, or else those of `analysis()`.
  explicit Inspection(ModelRequest request, std::shared_ptr<const Analysis> shown = {});
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;
  ~Inspection();

  /// Reads the model if none was given, and must then be called first.
  Result<const Analysis*> analysis();
  Result<WeightReader> weight(TensorId tensor, std::size_t part = 0);
  Result<OperatorDoc> documentation(NodeId node);
  /// Ends the workers, so that every question fails at once.
  void stop() { stop_.request_stop(); }

 private:
  Result<Session*> session();

  ModelRequest request_;
  std::shared_ptr<const Analysis> shown_;
  FileStamp stamp_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::unique_ptr<Session> session_;
  std::unique_ptr<Worker> schemas_;  ///< A worker with no model.
};

}  // namespace layerheat
