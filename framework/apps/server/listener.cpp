#include "listener.hpp"

#include <fmt/core.h>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <deque>
#include <future>
#include <latch>
#include <thread>
#include <tuple>

#include "connection.hpp"
#include "system.hpp"

namespace navkiln::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::chrono::milliseconds between_rounds{100};
constexpr std::chrono::milliseconds before_accepting_again{5};
constexpr std::chrono::seconds time_to_prepare{1};  // once the server is stopping

std::size_t thread_count(int wanted) { return wanted > 0 ? wanted : usable_processors(); }

// A pool that cannot start all of its threads waits for the others for good, so try them first.
void require_threads(std::size_t count) {
  std::latch tried(1);
  std::vector<std::jthread> threads;
  try {
    while (threads.size() < count) threads.emplace_back([&tried] { tried.wait(); });
  } catch (const std::exception&) {
    tried.count_down();
    throw Error(fmt::format("the system allows only {} of the {} threads that the server needs",
                            threads.size(), count),
                "allow more memory or processes, or lower --threads");
  }
  tried.count_down();
}

std::size_t query_threads(std::size_t loops) { return std::max<std::size_t>(2 * loops, 4); }
std::size_t edit_threads(std::size_t loops) { return std::max<std::size_t>(loops, 2); }

// Many systems start a process with room for only 1024 files.
std::size_t make_room_for_connections(std::size_t wanted, std::size_t threads) {
  const std::size_t other_files = 64 + 4 * threads;
  const std::size_t allowed = allow_open_files(wanted + other_files);
  return std::min(wanted, allowed - std::min(other_files, allowed / 2));
}

// A loop that goes round its connections, until it is stopping and has none left.
struct WatchedLoop : Loop {
  asio::steady_timer timer{context};

  void watch() {
    const Clock::time_point now = Clock::now();
    for (Connection* connection : snapshot()) {
      connection->check_deadline(now);
      if (stopping) connection->finish();
    }
    if (stopping && connections.empty()) return;
    timer.expires_after(between_rounds);
    timer.async_wait([this](const error_code&) { watch(); });
  }

  // Connections change their places as they go.
  [[nodiscard]] std::vector<Connection*> snapshot() const {
    return {connections.begin(), connections.end()};
  }

  // A fault, such as a lack of memory, costs only the connection that met it.
  void run() {
    while (!context.stopped()) {
      try {
        context.run();
      } catch (const std::exception& fault) {
        std::fprintf(stderr, "error: a connection failed: %s\n", fault.what());
      }
    }
  }
};

class AsioListener final : public Listener {
 public:
  AsioListener(const ServerOptions& options, Router& router, Preparer& preparer)
      : services_{router, preparer,
                  [this](Lane lane, std::function<void()> job) {
                    asio::post(pool_of(lane), std::move(job));
                  }},
        loops_(thread_count(options.threads)),
        most_connections_(make_room_for_connections(options.limits.connections, loops_.size())),
        queries_(query_threads(loops_.size())),
        edits_(edit_threads(loops_.size())) {
    open_port(options);
    if (!options.stop_on_signals) return;
    signals_.add(SIGTERM);
    signals_.add(SIGINT);
    signals_.async_wait([this](const error_code&, int) { stop_accepting(); });
  }

  [[nodiscard]] std::string url() const override {
    const std::string address = endpoint_.address().to_string();
    return fmt::format("http://{}:{}", endpoint_.address().is_v6() ? "[" + address + "]" : address,
                       endpoint_.port());
  }

  [[nodiscard]] std::size_t open_connections() const override { return services_.open_connections; }

  void run() override {
    std::vector<std::future<void>> running;
    for (WatchedLoop& loop : loops_) {
      loop.watch();
      running.push_back(std::async(std::launch::async, [&loop] { loop.run(); }));
    }
    accept();
    door_.run();

    const Clock::time_point deadline = Clock::now() + time_to_prepare;
    for (const std::future<void>& loop : running) loop.wait_until(deadline);
    services_.preparer.stop();
  }

  void stop() override {
    asio::post(door_, [this] { stop_accepting(); });
  }

 private:
  void open_port(const ServerOptions& options) try {
    const tcp::endpoint wanted(asio::ip::make_address(options.address), options.port);
    acceptor_ = tcp::acceptor(door_, wanted, reuses_only_closed_ports());
    acceptor_.non_blocking(true);
    endpoint_ = acceptor_.local_endpoint();
  } catch (const boost::system::system_error& fault) {
    throw Error(fmt::format("cannot listen on {}, port {}: {}", options.address, options.port,
                            fault.code().message()),
                "choose another --port, or 0 for any free one; the address must be this machine's");
  }

  asio::thread_pool& pool_of(Lane lane) {
    if (lane == Lane::background) return background_;
    return lane == Lane::edits ? edits_ : queries_;
  }

  void accept() {
    const auto again = [this](const error_code&) {
      if (acceptor_.is_open()) accept();
    };
    if (accept_waiting() == asio::error::would_block) {
      acceptor_.async_wait(tcp::acceptor::wait_read, again);
    } else {  // such as for want of files, which the loops are freeing
      pause_.expires_after(before_accepting_again);
      pause_.async_wait(again);
    }
  }

  // Hands the loops new connections in turn. Gives the reason why there are no more.
  error_code accept_waiting() {
    for (std::size_t i = 0; i < tcp::acceptor::max_listen_connections; ++i) {
      WatchedLoop& loop = loops_[accepted_ % loops_.size()];
      Socket socket(loop.context);
      error_code error;
      if (acceptor_.accept(socket, error)) return error;
      ++accepted_;
      asio::post(loop.context, [this, &loop, socket = std::move(socket)]() mutable {
        if (services_.open_connections >= most_connections_) make_room(loop);
        serve_connection(std::move(socket), loop, services_);
      });
    }
    return {};
  }

  static void make_room(const Loop& loop) {
    for (Connection* connection : loop.connections) {
      if (connection->give_way()) return;
    }
  }

  void stop_accepting() {
    if (!acceptor_.is_open()) return;
    std::ignore = accept_waiting();  // their clients may have sent requests already
    acceptor_.close();
    signals_.clear();
    signals_.cancel();
    for (WatchedLoop& loop : loops_) {
      asio::post(loop.context, [&loop] {
        loop.stopping = true;
        loop.timer.cancel();
      });
    }
  }

  Services services_;
  std::deque<WatchedLoop> loops_;
  std::size_t most_connections_;
  asio::thread_pool queries_;
  asio::thread_pool edits_;
  asio::thread_pool background_{1};

  asio::io_context door_{1};  // for new connections and signals
  tcp::acceptor acceptor_{door_};
  asio::steady_timer pause_{door_};
  asio::signal_set signals_{door_};
  tcp::endpoint endpoint_;
  std::size_t accepted_ = 0;
};

}  // namespace

std::unique_ptr<Listener> open_listener(const ServerOptions& options, Router& router,
                                        Preparer& preparer) {
  const std::size_t loops = thread_count(options.threads);
  require_threads(loops + query_threads(loops) + edit_threads(loops) + 1);
  return std::make_unique<AsioListener>(options, router, preparer);
}

}  // namespace navkiln::server
