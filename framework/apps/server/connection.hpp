#pragma once

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <functional>
#include <list>

#include "preparer.hpp"
#include "router.hpp"

namespace navkiln::server {

// One client's socket. It lives for as long as it has something to wait for, and only the thread of
// its loop may call it.
class Connection {
 public:
  virtual ~Connection() = default;

  // Ends it, if its client has been slow for too long.
  virtual void check_deadline(Clock::time_point now) = 0;

  // At each round of a server that is stopping: ends it if no request is in flight.
  virtual void finish() = 0;

  // Ends it now, unless the server is working on its request.
  virtual bool give_way() = 0;
};

// What all connections share.
struct Services {
  Router& router;
  Preparer& preparer;
  std::function<void(Lane, std::function<void()>)> run_on;
  std::atomic<std::size_t> open_connections = 0;
};

// One thread's share of the connections.
struct Loop {
  std::list<Connection*> connections;  // from the one that has waited longest
  bool stopping = false;
  boost::asio::io_context context{1};
};

using Socket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

// On the thread of `loop`, to which the socket belongs.
void serve_connection(Socket socket, Loop& loop, Services& services);

}  // namespace navkiln::server
