#include "connection.hpp"

#include <fmt/core.h>

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <tuple>

namespace navkiln::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

constexpr std::chrono::seconds time_to_linger{2};
constexpr std::chrono::seconds time_to_finish{5};  // for a slow client, once the server is stopping
constexpr std::size_t smallest_buffer = 4096;
constexpr std::string_view go_ahead = "HTTP/1.1 100 Continue\r\n\r\n";

// Repeats are joined as HTTP says, so two Hosts are a foreign one.
std::optional<std::string> header(const http::fields& fields, http::field name) {
  std::optional<std::string> joined;
  for (auto [field, end] = fields.equal_range(name); field != end; ++field) {
    joined = (joined ? *joined + ", " : "") + std::string(field->value());
  }
  return joined;
}

class HttpConnection final : public Connection,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, Loop& loop, Services& services)
      : socket_(std::move(socket)),
        loop_(loop),
        services_(services),
        limits_(services.router.limits()),
        place_(loop.connections.insert(loop.connections.end(), this)),
        buffer_(limits_.header_bytes + smallest_buffer) {
    ++services_.open_connections;
    error_code ignored;
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    local_address_ = socket_.local_endpoint(ignored).address().to_string();
  }

  ~HttpConnection() override {
    loop_.connections.erase(place_);
    --services_.open_connections;
  }

  void read_header() {
    call_ = {};
    response_ = {};
    parser_.emplace();
    parser_->header_limit(limits_.header_bytes);
    parser_->body_limit(limits_.body_bytes);
    enter(State::idle);
    http::async_read_header(socket_, buffer_, *parser_, then(&HttpConnection::admit));
  }

  void check_deadline(Clock::time_point now) override {
    if (state_ == State::idle && parser_->got_some()) enter(State::reading);
    if (state_ == State::working || now < deadline_) return;
    if (state_ != State::idle && state_ != State::reading) return close();
    timed_out_ = true;
    error_code ignored;
    std::ignore = socket_.cancel(ignored);
  }

  void finish() override {
    // The first time, a request may have left the socket and not yet reached the parser.
    const bool was_warned = std::exchange(is_warned_, true);
    if (was_warned && state_ == State::idle && !has_input()) return close();
    deadline_ = std::min(deadline_, Clock::now() + time_to_finish);
  }

  bool give_way() override {
    if (state_ == State::working || !socket_.is_open()) return false;
    close();
    return true;
  }

 private:
  enum class State : std::uint8_t { idle, reading, working, writing, lingering };

  // A completion handler, which keeps the connection alive.
  struct Step {
    std::shared_ptr<HttpConnection> self;
    void (HttpConnection::*next)();

    void operator()(const error_code& error, std::size_t /*bytes*/) const {
      if (!self->socket_.is_open()) return;
      if (error || self->timed_out_) return self->fail(error);
      (*self.*next)();
    }
  };

  Step then(void (HttpConnection::*next)()) { return {shared_from_this(), next}; }

  void enter(State state) {
    state_ = state;
    std::chrono::seconds allowed(limits_.idle_seconds);
    if (loop_.stopping) allowed = std::min(allowed, time_to_finish);
    deadline_ = Clock::now() + (state == State::lingering ? time_to_linger : allowed);
    loop_.connections.splice(loop_.connections.end(), loop_.connections, place_);
  }

  void admit() {
    const auto& message = parser_->get();
    call_ = {.request = {.method = std::string(message.method_string()),
                         .target = std::string(message.target()),
                         .host = header(message, http::field::host),
                         .origin = header(message, http::field::origin),
                         .authorization = header(message, http::field::authorization).value_or(""),
                         .local_address = local_address_}};
    if (auto refusal = services_.router.admit(call_)) return send(std::move(*refusal));
    if (parser_->content_length().value_or(0) > limits_.body_bytes)
      return fail(http::error::body_limit);
    if (message.count(http::field::transfer_encoding) > 0 && !parser_->chunked()) {
      return fail(http::error::bad_transfer_encoding);
    }
    if (parser_->is_done()) return answer();

    enter(State::reading);
    if (!boost::beast::iequals(message[http::field::expect], "100-continue")) return read_body();
    asio::async_write(socket_, asio::buffer(go_ahead), then(&HttpConnection::read_body));
  }

  void read_body() { http::async_read(socket_, buffer_, *parser_, then(&HttpConnection::answer)); }

  void answer() {
    call_.request.body = std::move(parser_->get().body());
    if (auto reply = services_.router.answer_at_once(call_)) return send(std::move(*reply));

    enter(State::working);
    // The last reference goes back to the loop, so that the connection ends there.
    services_.run_on(call_.endpoint->route.lane, [this, self = shared_from_this()]() mutable {
      Reply reply = services_.router.answer(call_);
      asio::post(loop_.context, [self = std::move(self), reply = std::move(reply)]() mutable {
        self->send(std::move(reply));
      });
    });
  }

  void fail(const error_code& error) {
    const bool was_reading = state_ == State::idle || state_ == State::reading;
    const std::optional<Refusal> refusal = was_reading ? refusal_for(error) : std::nullopt;
    if (!refusal) return close();
    timed_out_ = false;
    is_broken_ = true;
    send(services_.router.refuse(call_, *refusal));
  }

  // Nothing if nobody is there to tell.
  [[nodiscard]] std::optional<Refusal> refusal_for(const error_code& error) const {
    const char* part = parser_->is_header_done() ? "body" : "header";
    if (timed_out_)
      return limits_.refusal(&Limits::idle_seconds, 408, part, "did not come in time");
    if (error == http::error::body_limit) {
      return limits_.refusal(&Limits::body_bytes, 413, "body", "is too large");
    }
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      return limits_.refusal(&Limits::header_bytes, 431, "header", "is too large");
    }
    const bool is_http = error.category() == error_code(http::error::bad_method).category();
    if (!is_http || error == http::error::end_of_stream) return std::nullopt;
    return Refusal(400, part,
                   fmt::format("the request's {} is not valid HTTP: {}", part, error.message()),
                   "send plain HTTP/1.1; TLS and HTTP/2 need a proxy");
  }

  void send(Reply reply) {
    // Where a request was not read to its end, the start of the next cannot be found.
    is_broken_ = is_broken_ || !parser_->is_done();
    response_.result(reply.status);
    if (!is_broken_) response_.version(parser_->get().version());
    response_.keep_alive(!is_broken_ && !loop_.stopping && parser_->keep_alive());
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : reply.headers) response_.set(name, value);
    if (response_.result() != http::status::no_content) {
      response_.set(http::field::content_type, reply.content_type);
      response_.content_length(reply.body.size());
      if (call_.request.method != "HEAD") response_.body() = std::move(reply.body);
    }
    enter(State::writing);
    http::async_write(socket_, response_, then(&HttpConnection::carry_on));
  }

  void carry_on() {
    if (response_.keep_alive() && (!loop_.stopping || has_input())) return read_header();
    if (!is_broken_ && !has_input()) return close();
    error_code ignored;
    std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
    enter(State::lingering);
    discard_input();
  }

  // To close with input unread would reset the connection, and the client could lose its reply.
  void discard_input() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(smallest_buffer), then(&HttpConnection::discard_input));
  }

  [[nodiscard]] bool has_input() const {
    error_code ignored;
    return (state_ == State::idle && parser_->got_some()) || buffer_.size() > 0 ||
           socket_.available(ignored) > 0;
  }

  void close() {
    error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  Socket socket_;
  Loop& loop_;
  Services& services_;
  const Limits& limits_;
  std::list<Connection*>::iterator place_;
  std::string local_address_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  Call call_;
  State state_ = State::idle;
  Clock::time_point deadline_;
  bool timed_out_ = false;
  bool is_broken_ = false;
  bool is_warned_ = false;
};

}  // namespace

void serve_connection(Socket socket, Loop& loop, Services& services) {
  std::make_shared<HttpConnection>(std::move(socket), loop, services)->read_header();
}

}  // namespace navkiln::server
